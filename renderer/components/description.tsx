import './description.css';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-aria-components';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { Described } from '../../electron/common/schema/schema.ts';
import { call } from '../stores/bridge.ts';
import { attempt } from '../stores/failure.ts';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const ALLOWED = [
  ...'p code pre em strong del ul ol li br blockquote table thead tbody tr th td a img'.split(' '),
  ...HEADINGS,
];
const PLUGINS = [remarkGfm];
/** The registry's marks for a note, a warning and a danger. */
const CALLOUT = /^[-~!]>/gm;
/** Most descriptions have none of this, and parsing them is most of the time that a long page takes. */
const MARKUP = /[`*[<>&\\~|#\n]|\b_|https:|^[-+\d\s]/;

const isHttps = (href: string): boolean => URL.canParse(href) && new URL(href).protocol === 'https:';

function SafeLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!isHttps(href)) return children;
  return (
    <Link className="description-link" onPress={() => attempt(() => call('openLink', href))}>
      <span title={href}>{children}</span>
    </Link>
  );
}

/** A heading would pose as one of the app's own. */
const Heading = ({ children }: { children?: ReactNode }): ReactNode => (
  <p>
    <strong>{children}</strong>
  </p>
);

const COMPONENTS: Components = {
  ...Object.fromEntries(HEADINGS.map((name) => [name, Heading])),
  a: SafeLink,
  img: ({ alt }) => alt,
};

/** One clipped line is no place for something that takes the keyboard. */
const BRIEF_COMPONENTS: Components = { ...COMPONENTS, a: ({ children }) => children };

const CODE_OR_LINK = /(`[^`\n]+`|\*\*\w[\w :]*\*\*|\[[^\]\n]+\]\((?:https:|\.{0,2}\/|#)[^\s)]+\))/;

/** Many providers call their Markdown plain. These three forms cannot be meant otherwise; the rest stays as it is. */
function withCodeAndLinks(text: string, brief = false): ReactNode[] {
  return text.split(CODE_OR_LINK).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith('`')) return <code key={index}>{part.slice(1, -1)}</code>;
    if (part.startsWith('*')) return <strong key={index}>{part.slice(2, -2)}</strong>;
    const middle = part.indexOf('](');
    const label = withCodeAndLinks(part.slice(1, middle));
    return brief ? (
      label
    ) : (
      <SafeLink key={index} href={part.slice(middle + 2, -1)}>
        {label}
      </SafeLink>
    );
  });
}

/** In plain text, a callout runs from its mark to the next empty line. */
const PLAIN_CALLOUT = /^[-~!]>[ \t]*(.+(?:\n(?![-~!]>).+)*)/m;

/** A line that was only broken for the width of its source file. */
const WRAPPED_LINE = /(?<=[^\n]{59}[^\n:])\n(?=[a-z]+ )/g;

function PlainText({ text, brief }: { text: string; brief?: boolean }): ReactNode {
  return text.split(PLAIN_CALLOUT).map((part, index) => {
    if (part.trim() === '') return undefined;
    const Tag = index % 2 === 0 ? 'p' : 'blockquote';
    return (
      <Tag key={index} className="plain-text">
        {withCodeAndLinks(part.trim().replace(WRAPPED_LINE, ' '), brief)}
      </Tag>
    );
  });
}

interface Props {
  readonly text: string;
  readonly kind?: Described['descriptionKind'];
  /** Only its start. */
  readonly brief?: boolean;
}

/** A provider's own words. HTML in them shows as text, and nothing is loaded. */
export const Description = memo(function Description({ text, kind = 'markdown', brief }: Props): ReactNode {
  if (text.trim() === '') return undefined;
  return (
    <div className={brief ? 'description brief' : 'description'} title={brief ? text : undefined}>
      {kind === 'plain' || !MARKUP.test(text) ? (
        <PlainText text={text.trim()} brief={brief} />
      ) : (
        <Markdown
          allowedElements={ALLOWED}
          unwrapDisallowed
          remarkPlugins={PLUGINS}
          components={brief ? BRIEF_COMPONENTS : COMPONENTS}
        >
          {text.replace(CALLOUT, '>')}
        </Markdown>
      )}
    </div>
  );
});
