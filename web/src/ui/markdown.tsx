import { memo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useCommonStrings } from './strings';

/** Loading an image would tell its host what was read, so only its description is shown. */
function ImageAsText({ alt }: { alt?: string }) {
  const { image } = useCommonStrings();
  return <span className="muted">[{alt ? `${image}: ${alt}` : image}]</span>;
}

/** Text that a model wrote must not rearrange the outline of the page around it. */
const Heading: Components['h1'] = ({ children }) => <p className="prose-heading">{children}</p>;

const components: Components = {
  img: ImageAsText,
  a: ({ href = '', children }) =>
    /^(https?:|mailto:)/i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  input: ({ checked }) => (checked ? '☑' : '☐'),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div className="table-scroll" tabIndex={0}>
      <table className="table">{children}</table>
    </div>
  ),
  ...Object.fromEntries(['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((tag) => [tag, Heading])),
};

const plugins = [remarkGfm];

/** Markdown from a person or a model. HTML in it is shown as text. */
export const Markdown = memo(function Markdown({ children }: { children: string }) {
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {children}
      </ReactMarkdown>
    </div>
  );
});
