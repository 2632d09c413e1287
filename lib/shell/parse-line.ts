import { parse } from 'unbash'
import { remembering } from '../config/remembering.ts'

/** A line is read when it is called, when it has ended, and for its effects, and agents repeat their lines. */
export const parseLine = remembering((line: string) => parse(line), 8)
