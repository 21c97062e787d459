import { type Queue, QueueError } from 'dueq'
import { openQueue } from 'dueq/browser'
import { openQueue as openRemote } from 'dueq/client'
import 'dueq/inspector'
import { openQueue as openInMemory } from 'dueq/memory'
import { openQueue as openInServiceWorker } from 'dueq/service-worker'
import 'dueq/worker'

const queues: Queue<{ n: number }>[] = [
  openQueue('a'),
  openRemote('b', { url: '/' }),
  openInMemory('c'),
  openInServiceWorker('d', { durability: 'relaxed' }),
]
for (const queue of queues) {
  document.createElement('dueq-inspector').queue = queue
  queue.work((item) => item.n.toFixed())
  // @ts-expect-error: were the types lost on the way, anything would pass.
  await queue.push('text')
}
// @ts-expect-error: no such code.
export const error = new QueueError('NONE', '')
