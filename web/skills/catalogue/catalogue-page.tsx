import './catalogue.css'
import { SearchX, Upload } from 'lucide-react'
import {
  type CatalogueEntry,
  Category,
  categoryNames,
} from '../../../lib/skills/packages/schema.ts'
import { useApi } from '../../api/index.ts'
import { useAddress } from '../../costs/address.ts'
import { ButtonLink, Empty, Loaded, Page, SearchField, Tabs, useSettled } from '../../ui/index.ts'
import { CatalogueTile } from './catalogue-tile.tsx'

function Group({ category, all }: { category: Category; all: CatalogueEntry[] }) {
  const entries = all.filter((entry) => entry.category === category)
  if (entries.length === 0) return null
  return (
    <section className="skill-group" aria-label={categoryNames[category]}>
      <h2>{categoryNames[category]}</h2>
      <ul>
        {entries.map((entry) => (
          <CatalogueTile key={entry.id} entry={entry} />
        ))}
      </ul>
    </section>
  )
}

export function CataloguePage() {
  const { params, hrefWith, change } = useAddress()
  const { q = '' } = params
  const category = Category.safeParse(params.category).data
  const catalogue = useApi('GET /api/skill-catalogue', {
    query: { category, q: useSettled(q) },
    options: { keepPrevious: true },
  })
  const tabs = [undefined, ...Category.options].map((each) => ({
    label: each ? categoryNames[each] : 'All',
    href: hrefWith({ category: each }),
    isCurrent: each === category,
  }))
  const importOne = (
    <ButtonLink href="/skills/import" icon={Upload}>
      Import a package
    </ButtonLink>
  )

  return (
    <Page
      title="Catalogue"
      description="Packages that ship with Retinue. Choose one to make an agent of it."
      actions={importOne}
      back={{ href: '/skills', label: 'Skills' }}
    >
      <div className="skill-filters">
        <Tabs label="Categories" tabs={tabs} />
        <SearchField
          label="Search the catalogue"
          maxLength={200}
          value={q}
          onChange={(q) => change({ q })}
        />
      </div>
      <Loaded query={catalogue}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={SearchX} title="No package matches">
              Try fewer words or another category, or import a package of your own.
            </Empty>
          ) : (
            <div className="stack catalogue">
              {Category.options.map((each) => (
                <Group key={each} category={each} all={items} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  )
}
