import { messageOf } from '@dueq/core/errors.ts'
import type { Queue } from 'dueq'
import { openQueue } from 'dueq/client'
import type { Arguments } from './arguments.ts'
import { misuse } from './failure.ts'
import { tellError } from './output.ts'

export function endpointOf(args: Arguments): { url: string; token: string | undefined } {
  const url = (args.text('url') ?? process.env.DUEQ_URL)?.trim()
  if (!url) throw misuse('Set DUEQ_URL to the address of your edge API, or give --url.')
  if (!/^https?:\/\//i.test(url)) throw misuse('The URL must begin with https:// or http://.')
  return { url, token: process.env.DUEQ_TOKEN }
}

/** Runs `use` on the queue that the arguments name. Closing it gives back any lease left over. */
export async function withQueue<T>(args: Arguments, use: (queue: Queue) => Promise<T>): Promise<T> {
  const onError = (error: unknown): void =>
    void tellError(error, messageOf(error), args.flag('json'))
  const queue = openQueue(args.queueName, { ...endpointOf(args), onError })
  try {
    return await use(queue)
  } finally {
    await queue.close()
  }
}
