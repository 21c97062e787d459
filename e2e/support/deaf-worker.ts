/**
 * A SharedWorker that never hears of other engines, and whose clock stands still. So it stays
 * silent, and every commit that may be appended in a burst is.
 * It tells the channel `appends` how each of those ended.
 */
export const DEAF_WORKER = `
  import '/dueq/worker.js'
  delete BroadcastChannel.prototype.onmessage
  const now = Date.now()
  Date.now = () => now
  const { add } = IDBObjectStore.prototype
  const tally = new BroadcastChannel('appends')
  IDBObjectStore.prototype.add = function (...args) {
    const request = add.apply(this, args)
    request.addEventListener('success', () => tally.postMessage('added'))
    request.addEventListener('error', () => tally.postMessage('refused'))
    globalThis.onAdd?.(request)
    return request
  }`
