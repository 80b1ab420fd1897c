import { type DefaultTreeAdapterMap, serialize, serializeOuter } from 'parse5'
import type { Span } from '../../../locate/fold.js'
import type { TreeNode } from '../../../locate/tree.js'

type Parsed = DefaultTreeAdapterMap['node']

const NO_ATTRIBUTES: TreeNode[] = []
const NODE_TYPES: Record<string, number> = { '#text': 3, '#comment': 8, '#document': 9 }

/** A parse5 node with the DOM's links, which the matcher and XPath need. */
export class HtmlNode implements TreeNode {
  readonly nodeType: number
  readonly nodeName: string
  readonly localName: string | null
  readonly nodeValue: string | null
  firstChild: HtmlNode | null = null
  nextSibling: HtmlNode | null = null
  previousSibling: HtmlNode | null = null
  #attributes: TreeNode[] | undefined

  constructor(
    private readonly parsed: Parsed,
    readonly parentNode: HtmlNode | null,
  ) {
    this.nodeType = NODE_TYPES[parsed.nodeName] ?? 1
    this.nodeName = parsed.nodeName
    this.localName = 'tagName' in parsed ? parsed.tagName : null
    this.nodeValue = 'value' in parsed ? parsed.value : 'data' in parsed ? parsed.data : null
  }

  /** As nodes, for XPath. */
  get attributes(): TreeNode[] {
    if (!this.#attributes && this.parsedAttributes.length > 0) {
      const links = { nodeType: 2, ownerElement: this, parentNode: null, firstChild: null, nextSibling: null }
      const list = this.parsedAttributes.map(({ name, value }) => ({
        ...links,
        name,
        nodeName: name,
        localName: name,
        value,
        nodeValue: value,
      }))
      this.#attributes = Object.assign(list, { item: (index: number) => list[index] })
    }
    return this.#attributes ?? NO_ATTRIBUTES
  }

  get parsedAttributes(): { name: string; value: string }[] {
    return 'attrs' in this.parsed ? this.parsed.attrs : []
  }

  getAttribute(name: string): string | null {
    for (const attribute of this.parsedAttributes) if (attribute.name === name) return attribute.value
    return null
  }

  /** Its place in the source. An element that the parser inserted, such as `tbody`, has none. */
  get span(): Span | undefined {
    const location = this.parsed.sourceCodeLocation
    return location ? { start: location.startOffset, end: location.endOffset } : undefined
  }

  get markup(): string {
    return this.parentNode
      ? serializeOuter(this.parsed)
      : serialize(this.parsed as DefaultTreeAdapterMap['document'])
  }

  static treeOf(document: DefaultTreeAdapterMap['document']): HtmlNode {
    const root = new HtmlNode(document, null)
    const unlinked = [root]
    for (let parent = unlinked.pop(); parent; parent = unlinked.pop()) {
      // A list that was pushed to has room for many more, which a copy gives back.
      if ('childNodes' in parent.parsed) parent.parsed.childNodes = parent.parsed.childNodes.slice()
      let previous: HtmlNode | null = null
      for (const parsed of 'childNodes' in parent.parsed ? parent.parsed.childNodes : []) {
        if (parsed.nodeName === '#documentType') continue
        const child: HtmlNode = new HtmlNode(parsed, parent)
        child.previousSibling = previous
        if (previous) previous.nextSibling = child
        else parent.firstChild = child
        previous = child
        unlinked.push(child)
      }
    }
    return root
  }
}
