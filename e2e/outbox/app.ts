// The page under test. Its user and token are in localStorage, and its options in the query.
import { type OutboxOptions, outbox } from 'dueq'
import { openQueue } from 'dueq/browser'

const query = new URLSearchParams(location.search)
const queue = openQueue('requests', query.has('inTab') ? { worker: false } : {})
const user = () => localStorage.user ?? 'ann'

const options: OutboxOptions = {
  owner: user,
  credentials: query.has('cookies')
    ? undefined
    : () => ({ authorization: `${user()} ${localStorage.token ?? 'first'}` }),
  async prepare(request, [created]) {
    if (created) return { url: `${request.url}/${(await created.json()).id}` }
  },
  onResponse(response, { meta }) {
    if (meta) localStorage.setItem(`saved ${meta}`, `${response.status}`)
  },
  backoff: query.get('backoff') ?? undefined,
  timeout: query.get('timeout') ?? undefined,
}

Object.assign(globalThis, { queue, outbox, box: outbox(queue, options) })
