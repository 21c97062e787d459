// Runs wrangler's own workerd directly. Nothing stands between a test and the runtime, and a killed
// process stays dead until the test restarts it.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, writeFile } from 'node:fs/promises'
import { createRequire, isBuiltin } from 'node:module'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'
import type { Plugin } from 'esbuild'
import { bundle } from './bundle.ts'
import { tempDir } from './temp.ts'

const wrangler = createRequire(import.meta.url).resolve('wrangler')
const workerd: { default: string; compatibilityDate: string } = createRequire(wrangler)('workerd')

export interface EdgeOptions {
  /** The Worker's source: a URL, or a path from the repository's root. */
  entry: string | URL
  /** SQLite Durable Objects, as binding to exported class: `{ QUEUES: 'QueueObject' }`. */
  objects?: Record<string, string>
  vars?: Record<string, string>
  /** Where the objects keep their data. A new temporary folder by default. */
  persistDir?: string
  /** A free one by default. */
  port?: number
  compatibilityFlags?: string[]
  v8Flags?: string[]
  /** Keeps workerd's output off this process's stderr. It is in `output()` either way. */
  quiet?: boolean
}

export interface Edge {
  /** Such as `http://127.0.0.1:41234`. It stays the same over restarts. */
  url: string
  port: number
  persistDir: string
  /** All that workerd has printed: the Worker's console and its uncaught errors. */
  output(): string
  /** Ends workerd with SIGKILL, as a crash would. */
  kill(): Promise<void>
  /** Asks workerd to end, and kills it if open connections hold it up. */
  stop(): Promise<void>
  /** Stops workerd if it is running, then starts it on the same data and port. */
  restart(): Promise<void>
}

/** What wrangler adds for libraries: `require` of a Node module, and a `cloudflare:email` to import. */
const likeWrangler: Plugin = {
  name: 'like-wrangler',
  setup(build) {
    build.onResolve({ filter: /^cloudflare:email$/ }, ({ path }) => ({ path, namespace: 'email' }))
    build.onLoad({ filter: /./, namespace: 'email' }, () => ({
      contents: 'export class EmailMessage {}',
    }))
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) => {
      if (!isBuiltin(path)) return undefined
      const name = path.replace(/^(node:)?/, 'node:')
      return kind === 'require-call'
        ? { path: name, namespace: 'required' }
        : { path: name, external: true }
    })
    build.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `import whole from '${path}'\nmodule.exports = whole`,
    }))
  },
}

const STOP_GRACE_MS = 500
const running = new Set<ChildProcess>()
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL')
})

/** Runs a Worker and its Durable Objects in real workerd. It can reach only loopback. */
export async function startEdge(options: EdgeOptions): Promise<Edge> {
  const persistDir = resolve(options.persistDir ?? tempDir('objects'))
  const folder = tempDir('worker')
  const config = join(folder, 'config.capnp')
  const script = await bundle(options.entry, {
    dueq: 'source',
    conditions: ['workerd', 'worker'],
    plugins: [likeWrangler],
  })
  await mkdir(persistDir, { recursive: true })
  await writeFile(join(folder, 'worker.js'), script)
  await writeFile(config, configOf(options, persistDir))

  let output = ''
  const print = (text: string) => {
    output += text
    if (!options.quiet) process.stderr.write(text)
  }
  let { child, port } = await launch(config, options.port ?? 0, print)
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    persistDir,
    output: () => output,
    kill: () => end(child, 'SIGKILL'),
    stop: () => end(child, 'SIGTERM'),
    async restart() {
      await end(child, 'SIGTERM')
      child = (await launch(config, port, print)).child
    },
  }
}

async function launch(config: string, port: number, print: (text: string) => void) {
  const child = spawn(
    workerd.default,
    ['serve', config, `--socket-addr=http=127.0.0.1:${port}`, '--control-fd=3', '--verbose'],
    // Workers run in UTC, wherever the machine is.
    { stdio: ['ignore', 'pipe', 'pipe', 'pipe'], env: { ...process.env, TZ: 'UTC' } },
  )
  running.add(child)
  child.on('exit', () => running.delete(child))
  let lastOutput = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text: string) => {
      lastOutput = (lastOutput + text).slice(-4000)
      print(text)
    })
  }
  return new Promise<{ child: ChildProcess; port: number }>((resolve, reject) => {
    createInterface(child.stdio[3] as Readable).on('line', (line) => {
      const message = JSON.parse(line)
      if (message.event === 'listen') resolve({ child, port: message.port })
    })
    child.on('error', reject)
    child.on('close', () => reject(new Error(`workerd did not start:\n${lastOutput}`)))
  })
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (!running.has(child)) return
  const exited = once(child, 'exit')
  const overdue = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS)
  child.kill(signal)
  await exited
  clearTimeout(overdue)
}

function configOf(options: EdgeOptions, persistDir: string): string {
  const { objects = {}, vars = {}, compatibilityFlags = [], v8Flags = [] } = options
  const quote = JSON.stringify
  const bindings = [
    ...Object.entries(objects).map(
      ([name, className]) =>
        `(name = ${quote(name)}, durableObjectNamespace = ${quote(className)})`,
    ),
    ...Object.entries(vars).map(([name, text]) => `(name = ${quote(name)}, text = ${quote(text)})`),
  ]
  const namespaces = [...new Set(Object.values(objects))].map(
    (name) => `(className = ${quote(name)}, uniqueKey = ${quote(name)}, enableSql = true)`,
  )
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  v8Flags = ${quote(v8Flags)},
  sockets = [(name = "http", http = (), service = "main")],
  services = [
    (name = "objects", disk = (path = ${quote(persistDir)}, writable = true)),
    (name = "internet", network = (allow = ["local"])),
    (name = "main", worker = (
      modules = [(name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = ${quote(workerd.compatibilityDate)},
      compatibilityFlags = ${quote(compatibilityFlags)},
      bindings = [${bindings.join(', ')}],
      durableObjectNamespaces = [${namespaces.join(', ')}],
      durableObjectStorage = (localDisk = "objects"),
    )),
  ],
);
`
}
