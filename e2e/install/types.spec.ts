import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import { run } from './processes.ts'
import { newProject } from './project.ts'

const PLATFORMS = {
  page: { lib: ['es2022', 'dom', 'dom.iterable'], types: [] },
  worker: { lib: ['es2022'], types: ['@cloudflare/workers-types'] },
  server: { lib: ['es2022'], types: ['node'] },
}

for (const module of ['preserve', 'nodenext']) {
  test(`types resolve with module ${module}, library checks on${module === 'nodenext' ? ' @long' : ''}`, async () => {
    const project = await newProject('e2e/install/types')
    for (const [name, platform] of Object.entries(PLATFORMS)) {
      const compilerOptions = { target: 'es2022', module, strict: true, noEmit: true, ...platform }
      const config = JSON.stringify({ compilerOptions, files: [`${name}.ts`] })
      await writeFile(join(project, 'tsconfig.json'), config)
      expect.soft(await run(project, ['tsc']).catch(String), name).toBe('')
    }
  })
}
