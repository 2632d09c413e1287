import { createSignal, type JSX, onCleanup } from 'solid-js'

/** Lays its children out at `width`, and scales them down if there is less room. Without it they fill the room. */
export function Viewport(props: { width?: number; children: JSX.Element }): JSX.Element {
  const [room, setRoom] = createSignal(Infinity)
  const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width || Infinity))
  onCleanup(() => observer.disconnect())

  function style(): JSX.CSSProperties {
    if (!props.width) return {}
    const scale = Math.min(1, room() / props.width)
    return {
      width: `${props.width}px`,
      height: `${100 / scale}%`,
      left: `max(0px, 50% - ${props.width / 2}px)`,
      scale: String(scale),
      '--unzoom': 1 / scale,
    }
  }

  return (
    <div class="html-room" ref={(element) => observer.observe(element)}>
      <div class="html-frame" style={style()}>
        {props.children}
      </div>
    </div>
  )
}
