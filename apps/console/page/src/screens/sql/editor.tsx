import { acceptCompletion, autocompletion, type CompletionSource, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { PostgreSQL, SQLDialect, sql } from "@codemirror/lang-sql";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";

/** PostgreSQL's own list has hundreds of words, such as "name" and "state", that are far more often columns. */
const KEYWORDS = `all and as asc asof between by case cast cross desc describe distinct else end except exclude exists
  explain filter from full group having ilike in inner intersect interval is join left like limit not offset on or order
  over partition pivot qualify right select show summarize tables then union unpivot using values when where window with`;
const FUNCTIONS = `abs any_value approx_count_distinct arg_max arg_min avg coalesce count date_diff date_trunc epoch_ms
  json_extract lag lead length list lower max median message_id min now quantile_cont regexp_matches round row_number
  strftime string_agg sum time_bucket try_cast unnest upper`;
const spaced = (words: string): string => words.replace(/\s+/g, " ");
const DIALECT = SQLDialect.define({ ...PostgreSQL.spec, keywords: spaced(KEYWORDS), builtin: spaced(FUNCTIONS) });

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.standard(tags.name)], class: "json-name" },
  { tag: tags.string, class: "json-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "json-literal" },
  { tag: tags.comment, class: "muted" },
]);

/** What the editor held when its screen was left, and the query that had been run by then. */
let draft = { query: "", text: "" };

export interface EditorHandle {
  /** The selected text, or the whole text if nothing is selected. */
  query(): string;
}

interface Props {
  /** When this changes, it replaces the editor's text, unless it equals the selection or the whole text already. */
  readonly query: string;
  readonly complete: CompletionSource;
  readonly onRun: () => void;
  readonly ref: Ref<EditorHandle>;
}

export function Editor({ query, complete, onRun, ref }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const lastQuery = useRef(query);
  const run = useEffectEvent(onRun);
  const completions = useEffectEvent(complete);
  const chosen = (): string => {
    const { state } = view.current as EditorView;
    const { from, to } = state.selection.main;
    return state.sliceDoc(from, to) || state.doc.toString();
  };
  const keepDraft = useEffectEvent((text: string) => (draft = { query, text }));
  useImperativeHandle(ref, () => ({ query: chosen }));

  useEffect(() => {
    const runKey = () => {
      run();
      return true;
    };
    const autocomplete: CompletionSource = (context) => completions(context);
    const made = new EditorView({
      doc: query === "" || query === draft.query ? draft.text : query,
      parent: box.current as HTMLElement,
      extensions: [
        EditorView.cspNonce.of(document.querySelector<HTMLElement>("meta[name=style-nonce]")?.nonce ?? ""),
        EditorView.contentAttributes.of({ "aria-label": "SQL query", tabindex: "0" }),
        EditorView.lineWrapping,
        keymap.of([
          { key: "Mod-Enter", run: runKey },
          { key: "Tab", run: acceptCompletion },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        placeholder("select * from orders limit 100"),
        [lineNumbers(), history(), bracketMatching(), closeBrackets(), autocompletion({ icons: false })],
        [sql({ dialect: DIALECT }), DIALECT.language.data.of({ autocomplete }), syntaxHighlighting(HIGHLIGHTS)],
      ],
    });
    view.current = made;
    return () => {
      keepDraft(made.state.doc.toString());
      made.destroy();
    };
  }, []);

  useEffect(() => {
    if (query !== lastQuery.current && query !== chosen())
      view.current?.dispatch({ changes: { from: 0, to: view.current.state.doc.length, insert: query } });
    lastQuery.current = query;
  }, [query]);

  return <div className="card editor" ref={box} />;
}
