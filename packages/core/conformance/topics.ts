import type { Cases } from './backend.ts'
import { argumentCases } from './cases/arguments.ts'
import { badInput } from './cases/bad-input.ts'
import { basics } from './cases/basics.ts'
import { bulk } from './cases/bulk.ts'
import { closing } from './cases/closing.ts'
import { dependencies } from './cases/dependencies.ts'
import { errors } from './cases/errors.ts'
import { groups } from './cases/groups.ts'
import { items } from './cases/items.ts'
import { iteration } from './cases/iteration.ts'
import { keys } from './cases/keys.ts'
import { leases } from './cases/leases.ts'
import { limits } from './cases/limits.ts'
import { managing } from './cases/managing.ts'
import { priorSystems } from './cases/prior-systems.ts'
import { pushOptions } from './cases/push-options.ts'
import { reportedFailures } from './cases/reported-failures.ts'
import { results } from './cases/results.ts'
import { schedules } from './cases/schedules.ts'
import { settings } from './cases/settings.ts'
import { shards } from './cases/shards.ts'
import { subscribing } from './cases/subscribing.ts'
import { typedJobs } from './cases/typed-jobs.ts'
import { waiting } from './cases/waiting.ts'
import { work } from './cases/work.ts'
import { workMany } from './cases/work-many.ts'

export interface Topic {
  name: string
  cases: Cases
  /** Its cases run one at a time, since they would starve the others of the thread or of memory. */
  isHeavy?: boolean
}

export const TOPICS: Topic[] = [
  { name: 'push options', cases: pushOptions },
  { name: 'basics', cases: basics },
  { name: 'prior systems', cases: priorSystems },
  { name: 'schedules', cases: schedules },
  { name: 'work', cases: work },
  { name: 'workMany', cases: workMany },
  { name: 'iteration', cases: iteration },
  { name: 'reported failures', cases: reportedFailures },
  { name: 'leases', cases: leases },
  { name: 'waiting', cases: waiting },
  { name: 'items', cases: items },
  { name: 'bad input', cases: badInput },
  { name: 'arguments', cases: argumentCases },
  { name: 'errors', cases: errors },
  { name: 'limits', cases: limits },
  { name: 'results', cases: results },
  { name: 'managing', cases: managing },
  { name: 'subscribing', cases: subscribing },
  { name: 'closing', cases: closing },
  { name: 'keys', cases: keys },
  { name: 'groups', cases: groups },
  { name: 'dependencies', cases: dependencies },
  { name: 'settings', cases: settings },
  { name: 'typed jobs', cases: typedJobs },
  { name: 'shards', cases: shards },
  { name: 'bulk', cases: bulk, isHeavy: true },
]
