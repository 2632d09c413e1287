// History without the doomed records. The result depends on nothing else, so every machine computes the same ids,
// in whatever order it learns of the removals.
import { emptiedMessage, type Commit } from '../commits.ts'
import { writePack } from '../packs/pack-writer.ts'
import type { Doomed } from './doomed.ts'
import { NewObjects } from './new-objects.ts'
import { TreeFilter } from './tree-filter.ts'

/** Bounds the memory that trees take. */
const COMMITS_AT_ONCE = 10_000

export class Rewriter {
  private readonly doomed: Doomed
  private readonly trees: TreeFilter
  private readonly rewritten = new Map<string, string>()

  constructor(doomed: Doomed) {
    this.doomed = doomed
    this.trees = new TreeFilter(doomed)
  }

  /** Gives the new tip, with its objects on disk. Commits that an earlier line shared cost nothing. */
  async rewrite(line: readonly Commit[]): Promise<string> {
    await writePack(async (pack) => {
      const objects = new NewObjects(pack)
      for (
        let start = await this.firstToChange(line, objects);
        start < line.length;
        start += COMMITS_AT_ONCE
      ) {
        const commits = line.slice(start, start + COMMITS_AT_ONCE)
        const trees = await this.trees.filter(
          commits.map(({ tree }) => tree),
          objects,
        )
        commits.forEach((commit, at) => this.replace(commit, trees[at] ?? commit.tree, objects))
      }
    })
    const tip = line.at(-1)?.oid ?? ''
    return this.rewritten.get(tip) ?? tip
  }

  private async firstToChange(line: readonly Commit[], objects: NewObjects): Promise<number> {
    const lastDone = line.findLastIndex(({ oid }) => this.rewritten.has(oid))
    if (lastDone >= 0) return lastDone + 1
    const found = line.findIndex(({ record = '' }) => this.doomed.has(record))
    const first = found < 0 ? line.length : found
    const before = line[first - 1]?.tree
    // A fetched commit's trailer may be false, or missing.
    return before && (await this.trees.filter([before], objects))[0] === before ? first : 0
  }

  private replace(commit: Commit, tree: string, objects: NewObjects): void {
    const parent = commit.parent && (this.rewritten.get(commit.parent) ?? commit.parent)
    const message = this.doomed.get(commit.record ?? '') === 'whole' ? emptiedMessage(commit) : commit.message
    if (tree === commit.tree && parent === commit.parent && message === commit.message) return
    const text = `tree ${tree}\n${parent ? `parent ${parent}\n` : ''}${commit.people}${message}`
    this.rewritten.set(commit.oid, objects.addCommit(text))
  }
}
