/** `frame/picker.ts` as one script. See `plugins/frame-picker.ts`. */
declare module 'virtual:frame-picker' {
  const source: string
  export default source
}
