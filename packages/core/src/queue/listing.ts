import type { Job } from '../api/job.ts'
import type { ListOptions } from '../api/options.ts'
import type { JobPage } from '../api/queue.ts'
import type { OperationOf } from '../protocol/operations.ts'
import { checkOptions, toWire } from './arguments.ts'
import { toJobInfo, toJobs } from './decoding.ts'
import type { Link } from './link.ts'

const DEFAULT_PAGE = 100

/** Fills one page for the caller, from as many of the engine's slices as that takes. */
export async function listJobs<T>(link: Link, options: ListOptions): Promise<JobPage<Job<T>>> {
  checkOptions(options, ['state', 'group', 'cursor', 'limit', 'items'])
  const query = toWire<Omit<OperationOf<'list'>, 'op'>>(options, 'options')
  let { cursor, limit = DEFAULT_PAGE } = query
  const jobs: Job<T>[] = []
  await link.connection.callInSlices<'list'>({ op: 'list', ...query, limit }, (page) => {
    const infos = (): Job<T>[] => page.jobs.map((wire) => toJobInfo(link, wire) as Job<T>)
    jobs.push(...(options.items === false ? infos() : toJobs<T>(link, page)))
    cursor = page.cursor
    limit -= page.jobs.length
    const isWhole = cursor === undefined || limit === 0 || page.isFull
    return isWhole ? undefined : { op: 'list', ...query, cursor, limit }
  })
  return cursor === undefined ? { jobs } : { jobs, cursor }
}
