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

  'failed-slot-blocks-group': ['engine/rules/endings.ts', '!job.isSlot && ', ''],
  'run-every-missed-slot': [
    'engine/rules/schedules.ts',
    'schedule.timing, tx.now,',
    'schedule.timing, schedule.nextAt,',
  ],
  'slots-ignore-clock-reset': [
    'engine/rules/schedules.ts',
    'CLOCK_RESET_MS = 60 *',
    'CLOCK_RESET_MS = Infinity *',
  ],

  'replace-is-ignored': [
    'engine/rules/adding.ts',
    'return replaceInPlace(tx, old, payload, merged)',
    'return old.id',
  ],
  'replace-delivered-item': [
    'engine/rules/adding.ts',
    'isCurrent && !old.attempt',
    'isCurrent && !old.lease',
  ],
  'ignore-max-delay': ['engine/rules/adding.ts', 'job.maxDelayMs ?? Infinity', 'Infinity'],
  'replace-submitted-draft': ['engine/rules/adding.ts', 'if (!policy.inOrder ||', 'if (true ||'],
  'ignore-in-order': ['engine/rules/push-options.ts', 'policy.inOrder = inOrder', '{}'],

  'expire-late': [
    'engine/rules/push-options.ts',
    "toMilliseconds(expires, 'expires')",
    '2 * expires',
  ],
  'expire-early': [
    'engine/rules/push-options.ts',
    "toMilliseconds(expires, 'expires')",
    'expires - 200',
  ],

  'clear-drops-receipts': ['engine/operations/clear.ts', "'receipts',", ''],
  'clear-skips-groups': ['engine/operations/clear.ts', 'await isLeft?.(job)', 'job.group'],

  'accept-batch-again': [
    'engine/forwarding/accept.ts',
    "await tx.read<Source>('sources', source)",
    'undefined',
  ],
  'forward-to-any-remote': [
    'engine/forwarding/destinations.ts',
    'takeOver || each.to === to',
    'true',
  ],
  'forward-for-any-owner': ['engine/forwarding/destinations.ts', 'each.owner === owner', 'true'],
  'skip-owner-check': ['forward/courier.ts', 'owner ? confirm : undefined', 'undefined'],
  'forward-out-of-order': [
    'engine/forwarding/arrivals.ts',
    'createdAt, rank,',
    'createdAt, rank: -rank,',
  ],

  'waits-ignore-step-back': [
    'engine/rules/clock-steps.ts',
    'job.waitMs === undefined ||',
    'true ||',
  ],
  'leases-ignore-step-back': ['engine/rules/clock-steps.ts', 'ends - tx.now <= lengthMs', 'true'],
  'step-back-ends-leases': ['engine/rules/clock-steps.ts', 'ends - step.fromTime,', '0,'],
  'never-undo-step': [
    'engine/rules/clock-steps.ts',
    'if (eta === undefined) return false',
    'return false',
  ],
  'believe-leap': ['engine/rules/clock-steps.ts', 'if (tx.environment.hasTrueClock)', 'if (true)'],
  'rank-by-wall': [
    'engine/rules/placement.ts',
    'Math.max(tx.meta.stamp, rankAt(tx, tx.now))',
    'tx.now',
  ],

  'unbounded-slice': ['engine/transaction.ts', 'SLICE = 2000', 'SLICE = 20_000'],
  'unbounded-bytes': ['engine/jobs.ts', 'SLICE_CHARS = 2 ** 20', 'SLICE_CHARS = 2 ** 30'],
  'hide-lost-jobs': ['engine/repair/rebuild.ts', 'tx.meta.lost += lost', ''],
  'revive-old-rows': [
    'engine/repair/steps.ts',
    '!trustsIds && !(await tx.outcomes.markOf(job.id))',
    'true',
  ],
  'skip-checksum': [
    'storage/record.ts',
    'view(record).getInt32(0) !== checksum(key, record)',
    'false',
  ],

  'ignore-reminder': ['queue/lease-keeper.ts', 'overdue.has(attempt.job.id)', 'false'],
  'never-take-up-lease': ['engine/rules/leases.ts', 'lapsed?.lease?.token !== token', 'true'],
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
