// An edge queue that the tests' pages may call.
import { queueApi } from 'dueq/edge'

export { QueueObject } from 'dueq/edge'
export default queueApi({ cors: '*' })
