import { existsSync, rmSync, statSync } from 'node:fs'
import { open, realpath, rename } from 'node:fs/promises'
import { dirname } from 'node:path'
import { messageOf } from '@dueq/core/errors.ts'
import { exportQueue } from '@dueq/core/transfer/export.ts'
import { importQueue } from '@dueq/core/transfer/import.ts'
import type { Command } from '../command.ts'
import { withQueue } from '../edge.ts'
import { EXIT, Failure, misuse } from '../failure.ts'
import { withInput } from '../input.ts'
import { confirm, forOutput, jobsText, tell, write } from '../output.ts'
import { syncOutput } from '../output-file.ts'
import { withProgress } from '../progress.ts'
import { interruptible, unlessAborted } from '../signals.ts'

export const exportJobs: Command = {
  usage: 'QUEUE [FILE]',
  summary: 'Write a whole queue as JSON Lines',
  details: 'With no FILE, it goes to standard output. The queue is left as it is.',
  operands: 2,
  options: { force: { help: 'Replace FILE if it exists' } },
  run: (args) =>
    withQueue(args, async (queue) => {
      const [, file = '-'] = args.operands
      if (file === '-' && args.flag('force')) throw misuse('--force goes only with a FILE.')
      const path = file === '-' ? undefined : await targetOf(file, args.flag('force'))
      let progress = { exported: 0, total: 0 }
      const chunks = exportQueue(queue, {
        onProgress(latest) {
          progress = latest
        },
      })
      const status = (): string =>
        `Exported ${progress.exported.toLocaleString('en')} of ${jobsText(progress.total)}…`
      await withProgress(status, () => (path ? save(chunks, path) : show(chunks)))
      const { exported } = progress
      if (exported === 0 && (await queue.stats()).totals.pushed === 0) {
        await tell(`The queue "${queue.name}" has never had a job. Check its name.`)
      }
      if (path) await confirm(args, { exported }, `Exported ${jobsText(exported)} to ${file}.`)
    }),
}

export const importJobs: Command = {
  usage: 'QUEUE [FILE]',
  summary: 'Add the jobs of an export to a queue',
  details:
    'With no FILE, it reads standard input. Importing an export again adds nothing. A line\n' +
    'with only an item and push options, such as {"item":1,"delay":"5m"}, is a new job.',
  operands: 2,
  options: {
    settings: { help: "Take the export's settings and pause even if the queue has had jobs" },
    'no-settings': { help: 'Never take them' },
  },
  run: (args) =>
    withQueue(args, async (queue) => {
      args.atMostOne('settings', 'no-settings')
      const settings = args.flag('no-settings') ? false : args.flag('settings') || undefined
      let imported = 0
      const onProgress = (progress: { imported: number }): void => {
        imported = progress.imported
      }
      const done = await withInput(args.operands[1], (input) =>
        withProgress(
          () => `Imported ${jobsText(imported)}…`,
          () => importQueue(queue, unlessEmpty(input), { settings, onProgress }),
        ),
      )
      const skipped = done.skipped > 0 ? `, and skipped ${done.skipped} that the queue has` : ''
      await confirm(args, done, `Imported ${jobsText(done.imported)}${skipped}.`)
    }),
}

/** Even an empty queue's export has two lines, so no input at all is an export that failed. */
async function* unlessEmpty(input: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let isEmpty = true
  for await (const chunk of input) {
    isEmpty = false
    yield chunk
  }
  if (isEmpty) throw misuse('The input is empty. The export may have failed.')
}

async function targetOf(file: string, mayReplace: boolean): Promise<string> {
  if (file === '') throw misuse('The name of the file is empty.')
  const found = statSync(file, { throwIfNoEntry: false })
  if (!existsSync(dirname(file))) throw misuse(`There is no folder ${dirname(file)}.`)
  if (!found) return file
  if (!found.isFile()) throw misuse(`${file} is not a file. For standard output, leave it out.`)
  if (!mayReplace) throw misuse(`${file} exists. To replace it, add --force.`)
  return realpath(file)
}

/** Under another name until it is whole, so that a failure spoils no earlier backup. */
async function save(chunks: ReadableStream<Uint8Array>, path: string): Promise<void> {
  const partial = `${path}.${process.pid}.partial`
  const mode = statSync(path, { throwIfNoEntry: false })?.mode
  const explain = (error: unknown): never => {
    throw new Failure(EXIT.failed, `Could not write ${path}: ${messageOf(error)}.`)
  }
  await interruptible(async (signal) => {
    const file = await open(partial, 'wx', mode).catch(explain)
    try {
      const reader = chunks.getReader()
      for (;;) {
        const { done, value } = await unlessAborted(reader.read(), signal)
        if (done) break
        await file.writeFile(value).catch(explain)
      }
      await file.sync().catch(explain)
      await file.close().catch(explain)
      await rename(partial, path).catch(explain)
    } finally {
      rmSync(partial, { force: true })
      await file.close()
    }
  })
}

async function show(chunks: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<void> {
  for await (const text of chunks.pipeThrough(new TextDecoderStream())) await write(forOutput(text))
  await syncOutput()
}
