import { join } from 'node:path'
import { installRoot } from '../config/paths.ts'

/** The page as Vite built it. It holds no data. */
export const SHELL_FOLDER: string = join(installRoot, 'dist/viewer')
