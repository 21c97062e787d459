import { open } from 'node:fs/promises'
import type { Readable } from 'node:stream'
import { misuse } from './failure.ts'
import { interruptible } from './signals.ts'

/**
 * Runs `read` on a file, or on standard input for `-` or none. A signal ends the input with an
 * error, so that `read` can say how far it got.
 */
export async function withInput<T>(
  file: string | undefined,
  read: (input: Readable) => Promise<T>,
): Promise<T> {
  if (file === undefined && process.stdin.isTTY) {
    throw misuse('There is nothing to read. Give an argument or a file, or pipe it in.')
  }
  const input = file === undefined || file === '-' ? process.stdin : await openFile(file)
  // Whoever reads it next is given the error.
  input.on('error', () => {})
  return interruptible((signal) => {
    signal.addEventListener('abort', () => input.destroy(signal.reason))
    return read(input)
  }).finally(() => input.destroy())
}

async function openFile(file: string): Promise<Readable> {
  const handle = await open(file).catch((error) => {
    throw misuse(
      `Could not read ${file}: ${error.code === 'ENOENT' ? 'no such file' : error.code}.`,
    )
  })
  if (!(await handle.stat()).isDirectory()) return handle.createReadStream()
  await handle.close()
  throw misuse(`${file} is a folder. Name a file.`)
}

/** Drops a byte order mark, and refuses what is not UTF-8. */
export function toText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw misuse('The input is not UTF-8. Save it as UTF-8, or push it as it is with --bytes.')
  }
}
