import { onReconnect } from '../sync/reconnect.ts'
import { networkState } from './device.ts'
import type { Link } from './link.ts'

/**
 * In a browser: has the jobs that are held for want of a network tried now, and at each sign that
 * it is back, when it also calls `onSign`. Returns a function that stops it.
 */
export function wakeOnReconnect({ connection }: Link, onSign: () => void): () => void {
  const wake = (): void => {
    if (networkState() !== 'online') return
    const operation = { op: 'reconnect' } as const
    connection
      .callInSlices<'reconnect'>(operation, (hasMore) => (hasMore ? operation : undefined))
      // Their pauses end by themselves, and the consumer reports the trouble.
      .catch(() => {})
  }
  wake()
  return onReconnect(() => {
    wake()
    onSign()
  })
}
