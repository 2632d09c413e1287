// A remote's ref is kept here without what was removed. While the remote still has that, this says what its tip is.
import { statePath } from '../config/paths.ts'
import { readJson, replaceFile } from '../config/private-files.ts'

export interface Rewritten {
  remoteTip: string
  /** Something went that its author has not agreed to, so only the ref's own writer may change the remote's. */
  onlyHere: boolean
}

const ledgerPath = (): string => statePath('sync', 'rewritten.json')

/** By the fetched ref and its tip here, so that an entry can be written before the ref moves. */
export class Ledger {
  private readonly entries = new Map(readJson<[string, Rewritten][]>(ledgerPath()))

  get(peerRef: string, tip: string | undefined): Rewritten | undefined {
    return this.entries.get(`${peerRef} ${tip}`)
  }

  noteRewrite(peerRef: string, from: string, to: string, onlyHere: boolean): void {
    const earlier = this.get(peerRef, from)
    this.entries.set(`${peerRef} ${to}`, {
      remoteTip: earlier?.remoteTip ?? from,
      onlyHere: onlyHere || !!earlier?.onlyHere,
    })
    this.save()
  }

  /** The remote is known to have just this tip, or the ref is about to be fetched anew. */
  forget(peerRef: string, exceptTip?: string): void {
    const keys = [...this.entries.keys()].filter(
      (key) => key.startsWith(`${peerRef} `) && key !== `${peerRef} ${exceptTip}`,
    )
    for (const key of keys) this.entries.delete(key)
    if (keys.length > 0) this.save()
  }

  private save(): void {
    replaceFile(ledgerPath(), JSON.stringify([...this.entries]), { durable: true })
  }
}
