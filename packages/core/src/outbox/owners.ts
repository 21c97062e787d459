import { invalid } from '../errors.ts'
import type { OutboxOptions } from './api.ts'

// A request's job is named after its owner. A consumer takes only the names that it may send, so
// other people's requests wait at no cost.

/** Queued by an outbox that had no `owner` function. */
export const UNOWNED = 'request'
/** Queued with `owner: null`. */
const ANONYMOUS = 'request:'
const DEFAULT_GROUP = '(in order)'

export function jobNameFor(owner: string | null | undefined): string {
  return owner === undefined ? UNOWNED : `${ANONYMOUS}${owner ?? ''}`
}

/** The names of the jobs that may be sent while `owner` is signed in. */
export function jobNamesFor(owner: string | undefined): string[] {
  return owner === undefined ? [UNOWNED, ANONYMOUS] : [UNOWNED, ANONYMOUS, jobNameFor(owner)]
}

/**
 * Whether a request goes with no credentials or cookies. An unowned one needs the cookies that it
 * was queued under, though the app may have gained an `owner` since. But format 1 also stored
 * `owner: null` as unowned, and in an app with `owner` and `credentials` it can only be that.
 */
export function isAnonymous({ name }: { name?: string }, options: OutboxOptions): boolean {
  return name === ANONYMOUS || (name === UNOWNED && Boolean(options.owner && options.credentials))
}

export function isRequest({ name }: { name?: string }): boolean {
  return name?.split(':')[0] === UNOWNED
}

export function ownerOfJob({ name }: { name?: string }): string | undefined {
  return name?.slice(ANONYMOUS.length) || undefined
}

/** Keeps one person's keys and groups from replacing or blocking another's. */
export function scopeTo(owner: string | undefined, label = DEFAULT_GROUP): string {
  if (typeof label !== 'string' || label === '') throw invalid('A key or group must be text.')
  return owner === undefined ? label : `${owner.replace(/[%/]/g, encodeURIComponent)}/${label}`
}

/** Whether this is the group of someone's requests that were given none. */
export function isDefaultLine(group = ''): boolean {
  return group === DEFAULT_GROUP || group.endsWith(`/${DEFAULT_GROUP}`)
}

export function checkOwner(owner: unknown): string | undefined {
  if (typeof (owner ?? '') === 'string') return (owner as string | null) || undefined
  throw invalid(`An owner must be text, such as a user's id; got a ${typeof owner}.`)
}

export async function whoIsSignedIn(options: OutboxOptions): Promise<string | undefined> {
  return options.owner ? checkOwner(await options.owner()) : undefined
}
