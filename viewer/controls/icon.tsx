import type { JSX } from 'solid-js'
import './icon.css'

const RING = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z'
const BELL = 'M3 11.3c.9-.9 1.3-2 1.3-4.8a3.7 3.7 0 0 1 7.4 0c0 2.8.4 3.9 1.3 4.8zM6.8 13.5h2.4'
const FRAME =
  'M3.5 3h9A1.5 1.5 0 0 1 14 4.5v7a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 11.5v-7A1.5 1.5 0 0 1 3.5 3z'

/** Strokes on a 16-unit grid. */
const PATHS = {
  actualSize: 'M2.6 5.6l1.9-1.4v7.6M10.6 5.6l1.9-1.4v7.6M7.8 6.4v.01M7.8 9.8v.01',
  agent: 'M8 2c.5 3.6 2.4 5.5 6 6-3.6.5-5.5 2.4-6 6-.5-3.6-2.4-5.5-6-6 3.6-.5 5.5-2.4 6-6z',
  alert: 'M8 2.5 14.2 13H1.8zM8 6.7v2.6M8 11.2v.01',
  arrow: 'M3 13 13 3M6.5 3H13v6.5',
  arrowUp: 'M8 13V3M4 7l4-4 4 4',
  attach: `${FRAME}M2.3 11l3.2-3.2 3 3 1.8-1.8 3.2 3M10.5 6v.01`,
  bell: BELL,
  bellOff: `${BELL}M2.5 2.5l11 11`,
  box: 'M2.5 3.5h11v9h-11z',
  branch:
    'M4.5 2.5v8M4.5 10.5a1.6 1.6 0 1 0 0 3.2 1.6 1.6 0 0 0 0-3.2zM11.5 2.8a1.6 1.6 0 1 0 0 3.2 1.6 1.6 0 0 0 0-3.2zM11.5 6c0 2.8-7 1.5-7 4.5',
  check: 'M3.2 8.5l3.2 3.2 6.4-7.2',
  chevronDown: 'M4 6l4 4 4-4',
  chevronLeft: 'M10 4 6 8l4 4',
  chevronRight: 'M6 4l4 4-4 4',
  chevronUp: 'M4 10l4-4 4 4',
  clock: `${RING}M8 4.8V8l2.2 1.3`,
  close: 'M4 4l8 8M12 4l-8 8',
  compare:
    'M8 1.5v13M5.5 3.5h-2A1.5 1.5 0 0 0 2 5v6a1.5 1.5 0 0 0 1.5 1.5h2M10.5 3.5h2A1.5 1.5 0 0 1 14 5v6a1.5 1.5 0 0 1-1.5 1.5h-2',
  copy: 'M7 5.8h5.2a1.3 1.3 0 0 1 1.3 1.3v5.1a1.3 1.3 0 0 1-1.3 1.3H7a1.3 1.3 0 0 1-1.2-1.3V7A1.3 1.3 0 0 1 7 5.8zM3.3 10.1a1.3 1.3 0 0 1-.8-1.2V3.8a1.3 1.3 0 0 1 1.3-1.3h5.1a1.3 1.3 0 0 1 1.2.8',
  delivered: 'M1.5 8.5l3 3 6-7M8.2 11.1l.4.4 6-7',
  download: 'M8 2.5V10M5 7l3 3 3-3M3 13.2h10',
  enlarge: 'M9.5 3H13v3.5M13 3 9.3 6.7M6.5 13H3V9.5M3 13l3.7-3.7',
  file: 'M9 2H4.5a1 1 0 0 0-1 1v10a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.5zM9 2v3.5h3.5',
  film: `${FRAME}M5 3v10M11 3v10M2 6.3h3M2 9.7h3M11 6.3h3M11 9.7h3`,
  fit: 'M2.5 6V3.5a1 1 0 0 1 1-1H6M10 2.5h2.5a1 1 0 0 1 1 1V6M13.5 10v2.5a1 1 0 0 1-1 1H10M6 13.5H3.5a1 1 0 0 1-1-1V10',
  help: `${RING}M6.3 6.4a1.75 1.75 0 1 1 2.6 1.5c-.6.3-.9.6-.9 1.2M8 11.2v.01`,
  inbox:
    'M2 9l1.7-5.3a1 1 0 0 1 1-.7h6.6a1 1 0 0 1 1 .7L14 9v3a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1zM2 9h3.5l1 1.6h3l1-1.6H14',
  issue: `${RING}M8 7.2a.8.8 0 1 0 0 1.6.8.8 0 0 0 0-1.6z`,
  link: 'M6.5 9.5l3-3M7.3 4.4l.9-.9a3 3 0 0 1 4.3 4.3l-.9.9M8.7 11.6l-.9.9a3 3 0 0 1-4.3-4.3l.9-.9',
  loop: 'M2.5 8V7A2.5 2.5 0 0 1 5 4.5h8M11 2.5l2 2-2 2M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5H3M5 13.5l-2-2 2-2',
  minus: 'M3.5 8h9',
  note: 'M3.5 3h9A1.5 1.5 0 0 1 14 4.5v5a1.5 1.5 0 0 1-1.5 1.5H8l-3 2.6V11H3.5A1.5 1.5 0 0 1 2 9.5v-5A1.5 1.5 0 0 1 3.5 3z',
  pause: 'M5 3.5h1.2v9H5zM9.8 3.5H11v9H9.8z',
  person: 'M8 2.8a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3.3 13.2c.6-2 2.4-3 4.7-3s4.1 1 4.7 3',
  play: 'M5.2 3.5v9L12.5 8z',
  plus: 'M3.5 8h9M8 3.5v9',
  point: 'M8 14s4.3-4 4.3-7.5a4.3 4.3 0 0 0-8.6 0C3.7 10 8 14 8 14zM8 6.5v.01',
  reload: 'M13 8a5 5 0 1 1-1.6-3.7L13 5.8M13 2.8v3h-3',
  search: 'M7.2 2.7a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5l3 3',
  sidebar: `${FRAME}M6.2 3v10`,
  stack: 'M2.5 4h11M2.5 8h6M2.5 12h5M11.5 9v5M9 11.5h5',
  stepBack: 'M4 4v8M11.5 4l-4.5 4 4.5 4',
  stepForward: 'M12 4v8M4.5 4 9 8l-4.5 4',
  stroke: 'M2 10.5c2-4 4-7.5 5.5-7S5.5 11 7 12s3.5-4 5-3.5S12.5 12 14 12',
  sync: 'M2.7 7a5.4 5.4 0 0 1 10-1.8M13 2.4v3h-3M13.3 9a5.4 5.4 0 0 1-10 1.8M3 13.6v-3h3',
  terminal: `${FRAME}M4.8 6.2 6.8 8l-2 1.8M8.5 10h2.7`,
  undo: 'M5.5 3.5 2.5 6.5l3 3M2.5 6.5H10a3.25 3.25 0 0 1 0 6.5H7',
}

export type IconName = keyof typeof PATHS

export function Icon(props: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[props.name]} />
    </svg>
  )
}
