import { memo, type ReactNode } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';

// Links and images would lead off the page. Headings would pose as the app's own.
const ALLOWED = [
  'p',
  'code',
  'pre',
  'em',
  'strong',
  'ul',
  'ol',
  'li',
  'br',
  'blockquote',
  'table',
  'thead',
  'tbody',
  'tr',
  'th',
  'td',
];
const PLUGINS = [remarkGfm];
/** The registry's marks for a note, a warning and a danger. */
const CALLOUT = /^[-~!]>/gm;

/** A provider's own words. Many that are flagged as plain text hold Markdown all the same. */
export const Description = memo(function Description({
  text,
  brief,
}: {
  text: string;
  brief?: boolean;
}): ReactNode {
  if (text.trim() === '') return undefined;
  return (
    <div className={brief ? 'description brief' : 'description'} title={brief ? text : undefined}>
      <Markdown allowedElements={ALLOWED} unwrapDisallowed remarkPlugins={PLUGINS}>
        {text.replace(CALLOUT, '>')}
      </Markdown>
    </div>
  );
});
