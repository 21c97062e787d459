import { drainOnSync, outbox } from 'dueq'
import { openQueue } from 'dueq/service-worker'

const queue = openQueue('requests')

drainOnSync(queue, () =>
  outbox(queue, { owner: () => 'ann', credentials: () => ({ authorization: 'service worker' }) }),
)
