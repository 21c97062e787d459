import type { Job, JobInfo, JobRef } from '@dueq/core/api/job.ts'
import type { Queue } from '@dueq/core/api/queue.ts'
import type { ComponentChild, VNode } from 'preact'
import { useCallback, useLayoutEffect, useState } from 'preact/hooks'
import { describeFully } from '../model/describe.ts'
import { errorInFull, holdOf } from '../model/trouble.ts'
import { type Act, ActionButton } from './action-button.tsx'
import { actionsOn } from './actions.ts'
import { Dialog } from './dialog.tsx'
import { LoadStatus, numberText, State, Time } from './format.tsx'
import { listen, useLoad } from './hooks.ts'

const VALUE_CHARS = 20_000

interface JobDialogProps {
  queue: Queue
  /** The first of these that names a job is shown. */
  refs: JobRef[]
  act: Act
  close(): void
}

interface Details {
  job: JobInfo
  /** Each long text, by its heading. */
  texts: [string, string][]
}

function detailsOf({ item, ...job }: Job): Details {
  const { error, progress, result } = job
  const texts: Details['texts'] = [
    [item instanceof Error ? 'Unreadable item' : 'Item', describeFully(item, VALUE_CHARS)],
  ]
  if (error) texts.push(['Last error', errorInFull(error, VALUE_CHARS)])
  if (progress !== undefined) texts.push(['Progress', describeFully(progress, VALUE_CHARS)])
  if (result !== undefined) texts.push(['Result', describeFully(result, VALUE_CHARS)])
  return { job, texts }
}

function factsOf(job: JobInfo): [string, ComponentChild][] {
  const time = (at: number | undefined): VNode | undefined =>
    at === undefined ? undefined : <Time at={at} />
  return Object.entries({
    Id: <code>{job.id}</code>,
    State: <State state={job.state} />,
    Name: job.name,
    Key: job.key,
    Group: job.group,
    After: job.after?.join(', '),
    Priority: job.priority,
    Attempts: numberText(job.attempt),
    Failures: `${numberText(job.failures)} of ${numberText(job.maxAttempts)}`,
    'Held because': holdOf(job),
    Pushed: time(job.createdAt),
    Due: time(job.eta),
    Expires: time(job.expires),
    'Lease ends': time(job.leaseEnds),
    Finished: time(job.finishedAt),
  }).filter(([, fact]) => fact !== undefined)
}

/** All that is known of one job. It is read again only when something happens to that job. */
export function JobDialog({ queue, refs, act, close }: JobDialogProps): VNode {
  const [changes, setChanges] = useState(0)
  const load = useCallback(
    async (previous: Details | null | undefined) => {
      // A key can pass to another job, which must not slip in under the same buttons.
      for (const ref of previous ? [previous.job.id] : refs) {
        const job = await queue.get(ref)
        if (job) return detailsOf(job)
      }
      return null
    },
    [queue, refs],
  )
  const loading = useLoad(load, changes)
  const details = loading.value
  const id = details?.job.id
  useLayoutEffect(() => {
    if (id === undefined) return
    return listen(queue, (_, events) => {
      if (events.some((event) => !('id' in event) || event.id === id)) setChanges((n) => n + 1)
    })
  }, [queue, id])

  return (
    <Dialog title="Job" close={close}>
      <div class="buttons corner">
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
      <LoadStatus of={loading} />
      {details === null && <p class="blank">The queue holds no such job. It may have ended.</p>}
      {details && (
        <>
          <dl>
            {factsOf(details.job).map(([name, fact]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{fact}</dd>
              </div>
            ))}
          </dl>
          {details.texts.map(([heading, text]) => (
            <section key={heading} aria-label={heading}>
              <h4>{heading}</h4>
              <pre>{text}</pre>
            </section>
          ))}
          <div class="buttons">
            {actionsOn(details.job).map((action) => (
              <ActionButton key={action.label} action={action} act={act} />
            ))}
          </div>
        </>
      )}
    </Dialog>
  )
}
