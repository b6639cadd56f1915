import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { readValues } from '../../../../lib/agents/packages/variable-store.ts'
import { unseal } from '../../../../lib/aws/sealed.ts'
import { limits } from '../../../../lib/kernel/index.ts'
import { givenDocument } from '../../../support/documents.ts'
import { ended, eventually, givenAgent, givenThread, ok } from '../../../support/journeys.ts'
import {
  aSkillMd,
  bytesByPath,
  filesIn,
  givenPackage,
  unzipped,
  zipOf,
} from '../../../support/packages.ts'
import { problem } from '../../../support/people.ts'
import { describeSamples } from '../../../support/samples.ts'
import { givenStack } from '../../../support/stack.ts'

const { deps, model, logs, givenTenant } = await givenStack()

const importing = (client, content) => client.upload('/api/skills/import', 'upload', content)
const exported = async (client, id: string, query = '') =>
  (await client.download(`/api/skills/${id}/export${query}`)).body

describeSamples('skills', 'published skills', (folder) => {
  it('import as expected, and come back byte for byte', async () => {
    const { owner } = await givenTenant()
    const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))

    for (const [sample, { name, description, files }] of Object.entries(expected)) {
      const original = filesIn(join(folder, sample), sample)
      const upload = files.length === 1 ? original[0][1] : zipOf(Object.fromEntries(original))

      const { status, body } = await importing(owner, upload)
      const contents = await ok(owner.get(`/api/skills/${body.id}/package`))
      const zip = await exported(owner, body.id)

      expect({ status, ...body }).toMatchObject({ status: 201, name, description })
      expect(contents.files.map(({ path }) => path).sort()).toEqual(files)
      expect(unzipped(zip)).toEqual(bytesByPath(filesIn(join(folder, sample), name)))
      expect(await ok(importing(owner, zip))).toMatchObject({ id: body.id, changed: false })
    }
  })
})

describe('importing', () => {
  it('makes one package of a name, with a version for each change, even at once', async () => {
    const { owner } = await givenTenant()
    const name = 'a'.repeat(64)

    const saved = await Promise.all(
      ['One.', 'One.', 'One.'].map((body) => givenPackage(owner, { name, body })),
    )
    const [{ id }] = saved
    const next = await givenPackage(owner, { name, body: 'One.' }, { 'a.md': 'A' })

    expect(saved).toMatchObject(Array(3).fill({ id, version: 1 }))
    expect(next).toMatchObject({ id, version: 2, changed: true })
    expect(Object.keys(unzipped(await exported(owner, id, '?version=1')))).toEqual([
      `${name}/SKILL.md`,
    ])
    await ok(owner.post(`/api/skills/${id}/package/agents`, {}))
  })

  it('refuses an unsafe or too large upload, and keeps nothing of it', async () => {
    const { owner } = await givenTenant()
    const unsafe = zipOf({ 'SKILL.md': aSkillMd(), '../a': 'A' })

    expect(await importing(owner, unsafe)).toMatchObject(problem(400, 'invalid_input'))
    expect(await importing(owner, Buffer.alloc(limits.packageBytes + 1))).toMatchObject(
      problem(413, 'too_large'),
    )
    expect((await ok(owner.get('/api/skill-library?scope=tenant'))).items).toEqual([])
  })
})

describe('editing', () => {
  it('makes a version whose export declares the same to another tenant', async () => {
    const [{ owner }, other] = await Promise.all([givenTenant(), givenTenant()])
    const { id } = await givenPackage(owner, {}, { 'scripts/run.py': 'print(1)' })
    const declarations = {
      variables: [{ name: 'TOKEN', secret: true, required: true }],
      egress: ['*.example.com'],
      tools: ['Read'],
      inputs: [{ name: 'count', type: 'integer', required: false, default: 3 }],
    }
    const path = `/api/skills/${id}/package`

    const saved = await ok(owner.patch(path, { ...declarations, basedOn: 1 }))
    const reworded = await ok(owner.patch(path, { instructions: 'Wave.' }))
    const imported = await ok(importing(other.owner, await exported(owner, id)))

    expect([saved.version, reworded.version]).toEqual([2, 3])
    expect(imported.skill).toMatchObject(declarations)
    expect(await ok(other.owner.get(`/api/skills/${imported.id}/package`))).toMatchObject({
      instructions: 'Wave.',
      files: [{ path: 'SKILL.md' }, { path: 'scripts/run.py', kind: 'script' }],
    })
    expect(await owner.patch(path, { tools: [], basedOn: 2 })).toMatchObject(
      problem(409, 'stale_revision'),
    )
  })

  it('is refused in the catalogue, and a copy goes by its own name', async () => {
    const { owner } = await givenTenant()
    const edit = (id) => owner.patch(`/api/skills/${id}/package`, { instructions: 'Be kind.' })
    const copy = await ok(owner.post('/api/skills/skl_code_review/copy', { name: 'our-review' }))

    expect(await edit('skl_code_review')).toMatchObject(problem(403, 'forbidden'))
    expect(unzipped(await exported(owner, copy.id))).toMatchObject({
      'our-review/SKILL.md': expect.stringContaining('name: our-review\n'),
      'our-review/references/security.md': expect.stringContaining('# Security checks'),
    })
    expect(await ok(edit(copy.id))).toMatchObject({ version: 2 })
  })

  it("erases a personal package's files with it, and leaves those of its original and its copy", async () => {
    const { id: tenantId, owner } = await givenTenant()
    const copyOf = ({ id }) => ok(owner.post(`/api/skills/${id}/copy`, { scope: 'user' }))
    const original = await ok(importing(owner, aSkillMd()))
    const mine = await copyOf(original)
    const { skill } = await ok(
      owner.patch(`/api/skills/${mine.id}/package`, { instructions: 'Mine.' }),
    )
    const later = await copyOf(mine)
    const stored = () => deps.blobs.get(tenantId, `skills/${mine.id}/folders/${skill.folderId}`)
    expect(await stored()).toBeDefined()

    await ok(owner.delete(`/api/skills/${mine.id}`))

    expect(await stored()).toBeUndefined()
    expect((await ok(owner.get(`/api/skills/${later.id}/package`))).instructions).toContain('Mine.')
    expect((await owner.get(`/api/skills/${original.id}/package`)).status).toBe(200)
  })
})

describe('the catalogue', () => {
  it('has two or more in each category, and is searched by words', async () => {
    const member = await (await givenTenant()).as('member')
    const namesFor = async (query: string) =>
      (await ok(member.get(`/api/skill-catalogue?${query}`))).items.map(({ name }) => name)

    for (const category of ['developer', 'sre', 'research', 'utilities']) {
      expect((await namesFor(`category=${category}`)).length).toBeGreaterThanOrEqual(2)
    }
    expect(await namesFor('q=LOCKS+postgres')).toEqual(['postgres-migration-review'])
    expect(await namesFor('q=postgres&category=sre')).toEqual([])
  })

  it('makes a deployed agent in one request, or nothing at all', async () => {
    const tenant = await givenTenant()
    const create = (body) =>
      tenant.owner.post('/api/skills/skl_contract_review/package/agents', body)
    const variables = { ORGANISATION: 'Acme Ltd' }

    expect((await create({})).body.detail).toContain('ORGANISATION')
    for (const wrong of [
      { variables: { ...variables, OTHER: 'a' } },
      { variables, model: 'gone' },
      { variables, audience: { scope: 'team', teamId: 'team_gone' } },
    ]) {
      expect([400, 422]).toContain((await create(wrong)).status)
    }
    const agent = await ok(create({ variables, audience: { scope: 'tenant' } }))

    const drafts = (await ok(tenant.owner.get('/api/drafts'))).items
    expect(drafts.filter(({ origin }) => origin === 'custom')).toMatchObject([{ id: agent.id }])
    const member = await tenant.as('member')
    const inputs = [{ name: 'contract', type: 'document', required: true }, { name: 'concerns' }]
    const { items } = await ok(member.get('/api/agents'))
    expect(items.find(({ id }) => id === agent.id)).toMatchObject({ inputs })
    expect((await ok(member.get(`/api/agents/${agent.id}/skills`))).items).toMatchObject([
      { name: 'contract-review', kind: 'package', version: 1, inputs },
    ])
    const run = (input) => member.post('/api/runs', { agentId: agent.id, input })
    expect(await run({ concerns: 'Price' })).toMatchObject(problem(400, 'invalid_input'))
    const document = await givenDocument(member, 'terms.txt', 'It renews for ever.')
    await ended(member, (await ok(run({ contract: { documentId: document.id } }))).id)
    expect(model.requests.at(-1).lastText).toContain('It renews for ever.')
  })
})

describe('variables', () => {
  const secret = 'hunter2-hunter2'
  const more = `metadata:
  retinue-variables: |
    - { name: TOKEN, secret: true, required: true }
    - { name: REGION, default: north }
    - { name: TEAM }
`

  async function givenPinned() {
    const { id: tenantId, owner } = await givenTenant()
    const { id: skillId } = await givenPackage(owner, { more })
    const agent = await givenAgent(owner, 'Greeter')
    await ok(owner.put(`/api/agents/${agent.id}/pins/${skillId}`, {}))
    return {
      ...{ tenantId, owner, skillId, agent },
      set: (values, revision?) =>
        owner.patch(`/api/agents/${agent.id}/variables/${skillId}`, { values, revision }),
      deploy: () => owner.post(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' }),
    }
  }

  async function loadedText(owner, agent) {
    model.script(({ lastText }) =>
      lastText === 'Hi'
        ? { toolCalls: [{ name: 'load_skill', input: { name: 'greeter' } }] }
        : { text: 'Done.' },
    )
    const events = await (await givenThread(owner, agent)).say('Hi')
    return { events, text: model.requests.at(-1).lastText }
  }

  it('must be given before a deployment, which names what is missing', async () => {
    const { set, deploy } = await givenPinned()

    const refused = await deploy()
    await ok(set({ TOKEN: secret }, 0))

    expect(refused).toMatchObject(problem(422, 'deployment_refused'))
    expect(refused.body.detail).toBe('greeter needs a value for its variable TOKEN. Give it one.')
    expect(await set({ TEAM: 'Blue' }, 0)).toMatchObject(problem(409, 'stale_revision'))
    expect((await deploy()).status).toBe(200)
  })

  it("reach the agent's model if they are plain, and go nowhere if they are secret", async () => {
    const { tenantId, owner, skillId, agent, set, deploy } = await givenPinned()
    const replies = [await set({ TOKEN: secret }), await deploy(), await set({ TEAM: 'Blue' })]

    const { events, text } = await loadedText(owner, agent)

    expect(text).toContain('- TOKEN: a secret, which you cannot see')
    expect(text).toContain('- REGION: "north"\n- TEAM: "Blue"')
    const audit = await eventually(async () => {
      const log = JSON.stringify(await ok(owner.get('/api/audit')))
      expect(log).toContain('agent.variables_changed')
      return log
    })
    const listed = await ok(owner.get(`/api/agents/${agent.id}/variables`))
    const { values } = await readValues(deps.table, { tenantId, agentId: agent.id, skillId })
    const zip = unzipped(await exported(owner, skillId))
    const everything = [replies, events, model.requests, audit, listed, values, zip, logs]
    expect(JSON.stringify(everything)).not.toContain(secret)
    expect(listed.items[0].variables).toMatchObject([
      { name: 'TOKEN', isSet: true, value: null },
      { name: 'REGION', isSet: false },
      { name: 'TEAM', isSet: true, value: 'Blue' },
    ])
    const place = [agent.id, skillId, 'TOKEN']
    expect(await unseal(deps.vault, { tenantId, place }, values[0].sealed)).toBe(secret)
  })

  it('give no secret to a version that calls it plain', async () => {
    const { owner, skillId, agent, set, deploy } = await givenPinned()
    await ok(set({ TOKEN: secret }))
    await ok(owner.patch(`/api/skills/${skillId}/package`, { variables: [{ name: 'TOKEN' }] }))
    await ok(owner.put(`/api/agents/${agent.id}/pins/${skillId}`, {}))
    await ok(deploy())

    expect((await loadedText(owner, agent)).text).toContain('- TOKEN: not set.')
  })
})
