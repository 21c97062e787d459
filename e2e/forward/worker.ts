import { queueApi } from 'dueq/edge'

export { QueueObject } from 'dueq/edge'

const api = queueApi({ cors: '*' })
const trueNow = Date.now

export default {
  fetch(request, env, context) {
    const { pathname, searchParams } = new URL(request.url)
    if (pathname !== '/clock') return api.fetch(request, env, context)
    // In a local workerd the objects share this isolate, and so this clock.
    Date.now = () => trueNow() + Number(searchParams.get('aheadMs'))
    return new Response()
  },
}
