import { invalid } from '@dueq/core/errors.ts'
import type { QueueNamespace } from '../remote/stub.ts'

/** The runtime does not say which namespace an object is in, but only that one gives its id. */
export function namespaceOf(ctx: DurableObjectState, env: object, name: string): QueueNamespace {
  const { id, exports } = ctx
  for (const binding of [...Object.values(env), ...Object.values(exports ?? {})]) {
    if (!/DurableObjectNamespace/.test(Object.prototype.toString.call(binding))) continue
    const whole = binding as DurableObjectNamespace
    const { jurisdiction } = id as { jurisdiction?: DurableObjectJurisdiction }
    const namespace = jurisdiction ? whole.jurisdiction(jurisdiction) : whole
    if (namespace.idFromName(name).equals(id)) return namespace
  }
  throw invalid('listQueues cannot see this queue. Bind its class in the Worker that exports it.')
}
