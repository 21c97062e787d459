import { ACTIONS } from '@dueq/edge/access/token.ts'
import { mintToken } from 'dueq/client'
import { choose } from '../arguments.ts'
import type { Command } from '../command.ts'
import { misuse } from '../failure.ts'
import { answer } from '../output.ts'

export const token: Command = {
  usage: '(QUEUE... | --prefix PREFIX) --allow ACTIONS',
  summary: 'Make a short-lived token for some queues and actions',
  details: "It is signed here, with no request. DUEQ_TOKEN must be the API's own secret.",
  operands: Infinity,
  isOffline: true,
  options: {
    prefix: { value: 'PREFIX', repeats: true, help: 'Every queue whose name begins so' },
    allow: { value: 'ACTIONS', repeats: true, help: `With commas between: ${ACTIONS.join(', ')}` },
    'expires-in': { value: 'DURATION', help: 'Default 15m' },
    subject: { value: 'TEXT', help: 'Who it is for' },
  },
  async run(args) {
    const queues = [...args.operands, ...(args.all('prefix') ?? []).map((prefix) => ({ prefix }))]
    if (queues.length === 0) throw misuse("Name a queue, or give --prefix. --prefix '' is all.")
    const allowed = args
      .all('allow')
      ?.join()
      .match(/[^\s,]+/g)
    if (!allowed) throw misuse(`Say what it may do with --allow: ${ACTIONS.join(', ')}.`)
    const secret = process.env.DUEQ_TOKEN?.trim()
    // A token signed with a signed token would look right, and be refused.
    if (!secret || secret.startsWith('dueq1.')) {
      throw misuse("Set DUEQ_TOKEN to the API's own secret. A signed token cannot make others.")
    }
    const token = await mintToken(secret, {
      queues,
      actions: allowed.map((action) => choose(action, ACTIONS, '--allow')),
      expiresIn: args.duration('expires-in'),
      subject: args.text('subject'),
    })
    await answer(args, { token }, token)
  },
}
