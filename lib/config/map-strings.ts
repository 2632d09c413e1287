/** A copy of the data as JSON has it, with each string changed. Keys stay. */
export function mapStrings<T>(data: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) =>
    typeof value === 'string' ? change(value) : value,
  ) as T
}
