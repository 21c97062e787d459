import { rememberLast } from './record.ts'

/**
 * What a table holds for a key: an expiry time in base 36, or nothing; a tab; the value.
 * A deletion is an entry that expired at the dawn of time, so one rule hides and drops both.
 */
export type Entry = string

export const TOMBSTONE: Entry = '0\t'

const TAB = 9
const expiryText = rememberLast((expiresAt) => expiresAt.toString(36))

export function toEntry(value: string, expiresAt: number | undefined): Entry {
  return expiresAt === undefined ? `\t${value}` : `${expiryText(expiresAt)}\t${value}`
}

export function expiryOf(entry: Entry): number {
  // parseInt stops at the tab.
  return entry.charCodeAt(0) === TAB ? Infinity : Number.parseInt(entry, 36)
}

export function isLive(entry: Entry, now: number): boolean {
  return entry !== TOMBSTONE && expiryOf(entry) > now
}

export function entryValue(entry: Entry): string {
  return entry.slice(entry.indexOf('\t') + 1)
}
