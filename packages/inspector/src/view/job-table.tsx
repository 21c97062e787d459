import type { JobRef } from '@dueq/core/api/job.ts'
import type { VNode } from 'preact'
import { clip } from '../model/describe.ts'
import type { Row } from '../model/page.ts'
import { errorInBrief, holdOf } from '../model/trouble.ts'
import { type Act, ActionButton } from './action-button.tsx'
import { actionsOn } from './actions.ts'
import { ItemPreview, numberText, State, Time } from './format.tsx'

const ERROR_CHARS = 240

interface JobTableProps {
  rows: Row[]
  act: Act
  open(refs: JobRef[]): void
}

export function JobTable({ rows, act, open }: JobTableProps): VNode {
  return (
    <table>
      <thead>
        <tr>
          <th class="status">State</th>
          <th>Item</th>
          <th class="attempts">Attempts</th>
          <th class="due">Due</th>
          <th class="actions" aria-label="Actions" />
        </tr>
      </thead>
      <tbody>
        {rows.map(({ job, preview }) => (
          <tr key={job.id}>
            <td class="status">
              <State state={job.state} />
            </td>
            <td class="item">
              <button type="button" class="line" onClick={() => open([job.id])}>
                {job.name && <bdi class="tag">{job.name}</bdi>}
                <ItemPreview preview={preview} />
              </button>
              {holdOf(job) && <div class="line quiet">Held: {holdOf(job)}</div>}
              {job.error && (
                <div class="line error">{clip(errorInBrief(job.error), ERROR_CHARS)}</div>
              )}
            </td>
            <td class="attempts">{numberText(job.attempt)}</td>
            <td class="due">
              <Time at={job.eta} />
            </td>
            <td class="actions">
              {actionsOn(job).map((action) => (
                <ActionButton key={action.label} action={action} act={act} />
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
