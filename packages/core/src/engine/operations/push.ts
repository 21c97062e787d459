import { invalid } from '../../errors.ts'
import { checkCallBytes } from '../../items/payload.ts'
import { addJob, type NewJob, withinCapacity } from '../rules/adding.ts'
import { resolveOptions } from '../rules/push-options.ts'
import type { Handler } from './handler.ts'

export const push: Handler<'push'> = (tx, { items, options = {}, each }, call) => {
  if (each && each.length !== items.length) throw invalid('each must hold one entry for each item.')
  checkCallBytes(items, tx.environment.limits.callBytes)
  const specs = (each ?? [options]).map((given) => resolveOptions(given, tx.now, call.timeZone))
  return withinCapacity(tx, async () => {
    const ids: string[] = []
    for (const item of items) {
      ids.push(await addJob(tx, item, specs[each ? ids.length : 0] as NewJob))
    }
    return ids
  })
}
