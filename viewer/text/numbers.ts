let format: Intl.NumberFormat | undefined

/** Intl is started only for a number that needs it, since that would hold up the first paint. */
export function formatCount(amount: number): string {
  if (amount < 1000) return String(amount)
  return (format ??= new Intl.NumberFormat(document.documentElement.lang)).format(amount)
}
