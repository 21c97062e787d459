import { expect, test } from '@playwright/test'
import { requireProgram } from '../../scripts/programs.mjs'
import { run } from '../install/processes.ts'
import { newProject } from '../install/project.ts'

test('the Playwright example passes as it is @long', async () => {
  const project = await newProject('examples/playwright')
  await run(project, ['tsc'])
  const output = await run(project, ['npm', 'test'], {
    CHROMIUM_PATH: await requireProgram('chromium'),
  })
  expect(output).toContain('2 passed')
})
