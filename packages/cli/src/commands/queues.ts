import { listQueues } from 'dueq/client'
import type { Command } from '../command.ts'
import { endpointOf } from '../edge.ts'
import { print, printJson, table, tell } from '../output.ts'

export const queues: Command = {
  usage: '[PREFIX]',
  summary: 'List the queues that the token may read',
  operands: 1,
  options: {},
  async run(args) {
    const names = await listQueues({ ...endpointOf(args), prefix: args.operands[0] })
    if (args.flag('json')) await printJson(names)
    else if (names.length === 0) await tell('No queues.')
    else await print(table(names.map((name) => [name])))
  },
}
