import type { Results } from '../../protocol/operations.ts'
import { decodeJob } from '../job-record.ts'
import { seqKey } from '../layout.ts'
import { COMMIT_CHARS } from '../transaction.ts'
import type { Handler } from './handler.ts'
import { addToReply } from './replies.ts'

export const failures: Handler<'failures'> = async (tx, { count }, call) => {
  const reply: Results['failures'] = { jobs: [], items: [] }
  for (const [key, text] of await tx.table('failures').scan(count, '', undefined, COMMIT_CHARS)) {
    if (!(await addToReply(tx, call, reply, decodeJob('failed', 'failures', key, text)))) break
    reply.through = key
  }
  return reply
}

export const confirmFailures: Handler<'confirmFailures'> = async (tx, { through, again }) => {
  const table = tx.table('failures')
  if (!(await table.get(through))) return
  const rows = await table.scan(Infinity, '', `${through}~`)
  table.deleteThrough(through)
  for (const [at, [, text]] of rows.entries()) {
    if (again.includes(at)) table.set(seqKey(tx.nextSeq()), text)
  }
}
