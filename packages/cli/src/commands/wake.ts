import { messageOf } from '@dueq/core/errors.ts'
import { listQueues, openQueue } from 'dueq/client'
import type { Command } from '../command.ts'
import { endpointOf } from '../edge.ts'
import { exitCodeOf } from '../failure.ts'
import { answer, tellError } from '../output.ts'

const AT_ONCE = 8

export const wake: Command = {
  usage: '[PREFIX]',
  summary: 'Start each queue, so that it sets an alarm that it has lost',
  details:
    'Cloudflare drops the alarm of an object that keeps failing, as after a bad deploy.\n' +
    'Run this once the fault is mended. It does no harm to a queue that is well.',
  operands: 1,
  options: {},
  async run(args) {
    const endpoint = endpointOf(args)
    const names = await listQueues({ ...endpoint, prefix: args.operands[0] })
    const errors: unknown[] = []
    const waiting = names.values()
    const wakeEach = async (): Promise<void> => {
      for (const name of waiting) {
        const queue = openQueue(name, { ...endpoint, transport: 'http' })
        // Any call has the queue do what is due and set its alarm.
        await queue.count().catch((error) => {
          errors.push(error)
          return tellError(error, `${name}: ${messageOf(error)}`, args.flag('json'))
        })
        await queue.close()
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, wakeEach))
    const woken = names.length - errors.length
    await answer(args, { woken, failed: errors.length }, `Woke ${woken} of ${names.length} queues.`)
    return errors.length > 0 ? exitCodeOf(errors[0]) : undefined
  },
}
