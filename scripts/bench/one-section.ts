// Measures one section on a store that is ready, and prints a figure per line.
import { Machine } from './machine.ts'
import { takeFewerSamples } from './measure.ts'
import { PREPARING, SECTIONS, type Store } from './sections.ts'

export interface Job extends Omit<Store, 'machine'> {
  name: string
  home: string
  /** A size between the smallest and the largest only shows the trend. */
  isBetween: boolean
}

const { name, home, isBetween, ...history } = JSON.parse(process.argv[2] ?? '') as Job
if (isBetween) takeFewerSamples()
const section = [PREPARING, ...SECTIONS].find((one) => one.name === name)
for await (const figure of (await section?.measure({ machine: new Machine(home), ...history })) ?? [])
  console.log(JSON.stringify(figure))
