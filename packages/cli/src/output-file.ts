import { fdatasync, fstatSync, ftruncateSync, statSync } from 'node:fs'
import { devNull } from 'node:os'
import { promisify } from 'node:util'
import { stdout } from './descriptor.ts'
import { OutputError, write } from './output.ts'

export function isOutputFile(): boolean {
  return fstatSync(stdout.fd).isFile()
}

/** Node opens the null device in place of a closed standard output, so writes to it succeed. */
export function isOutputDiscarded(): boolean {
  const output = fstatSync(stdout.fd)
  return (
    process.platform !== 'win32' &&
    output.isCharacterDevice() &&
    output.rdev === statSync(devNull).rdev
  )
}

/** Leaves no part of the data at the end of a file, where it would spoil what is appended next. */
export async function writeOrUndo(data: string | Uint8Array): Promise<void> {
  const { size } = fstatSync(stdout.fd)
  const before = stdout.bytesWritten
  try {
    await write(data)
  } catch (error) {
    const part = stdout.bytesWritten - before
    const after = fstatSync(stdout.fd)
    try {
      // Any other size means that someone else has written too.
      if (after.isFile() && after.size === size + part) ftruncateSync(stdout.fd, size)
    } catch {
      // The write's own error says more.
    }
    throw error
  }
}

/** Puts a file's data on its disk. Some disks, such as network ones, only now say they are full. */
export async function syncOutput(): Promise<void> {
  if (!isOutputFile()) return
  await promisify(fdatasync)(stdout.fd).catch((error) => {
    // EINVAL is from a file system that has nothing to sync.
    if (error.code !== 'EINVAL') throw new OutputError(error)
  })
}
