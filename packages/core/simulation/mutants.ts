import { readFileSync } from 'node:fs'
import { registerHooks } from 'node:module'

type Mutation = [file: string, sound: string, broken: string]

/** Ways to break the queue on purpose. The simulation must catch each. */
export const MUTANTS: Record<string, Mutation> = {
  'resolve-before-commit': [
    'storage/journal.ts',
    'if (!(await this.#store.write(write))) return false',
    'this.#store.write(write).catch(() => {})',
  ],
  'skip-lease-check': ['engine/rules/leases.ts', 'job.lease.token === token &&', ''],
  'skip-receipt': ['engine/batch.ts', 'call.keepsReceipt && isWorthKeeping', 'false'],
  'run-overtaken-batch': ['engine/batch.ts', 'receipt.number > number', 'false'],
  'skip-last-key-check': [
    'storage/memory-store.ts',
    'this.#records.lastKey !== write.lastKey',
    'false',
  ],
  'skip-read-check': ['engine/commit.ts', "if (!(await journal.isCurrent())) return 'stale'", ''],
  'deny-landed-commit': [
    'storage/journal.ts',
    "isUnwritten ? 'STORAGE' : 'OUTCOME_UNKNOWN'",
    "'STORAGE'",
  ],
  'keep-failed-commit': ['engine/commit.ts', 'journal.map.rollback()', 'journal.map.settle()'],
  'deliver-before-eta': [
    'engine/rules/placement.ts',
    'job.eta <= tx.now',
    'job.eta <= tx.now + 500',
  ],
  'lose-timer': ['engine/engine.ts', 'else this.#setTimer(outlook.wakeAt)', ''],
  'ignore-peers': ['engine/engine.ts', 'store.peers?.listen(', '((_) => undefined)('],
  'leak-large-items': ['engine/item-storage.ts', 'tx.map.blobs.delete(id)', '{}'],
}

/** The file that a mutant changes, and its text once changed. */
export function mutate(name: string): { url: string; source: string } {
  const mutation = MUTANTS[name]
  if (!mutation) throw new Error(`The mutant must be one of: ${Object.keys(MUTANTS).join(', ')}.`)
  const [file, sound, broken] = mutation
  const url = new URL(`../src/${file}`, import.meta.url)
  const parts = readFileSync(url, 'utf8').split(sound)
  if (parts.length !== 2) throw new Error(`Update the mutant ${name}: ${file} has changed.`)
  return { url: url.href, source: parts.join(broken) }
}

/** Has this process load the changed text in place of the file, which stays as it is. */
export function installMutant(name: string): void {
  const mutant = mutate(name)
  registerHooks({
    load(url, context, nextLoad) {
      const loaded = nextLoad(url, context)
      return url === mutant.url ? { ...loaded, source: mutant.source } : loaded
    },
  })
}
