"""The reader: it turns a manual's English into statements in the rule language. It decides no hand itself.

`manual` takes a text through these steps:

1. The page: `markup`, `tables`, `paragraphs`, `splicing` and `pointers` leave plain sentences.
2. The words: `spelling`, `lexicon`, `senses`, `lists` and `tokens` make terminals, for `rewording`.
   A sentence that makes no sense as it stands is tried again by `retelling`, and among the `idioms`.
3. The parses: `stretches` cuts a sentence at its joints, and `parsing` applies `grammar.lark` to each part.
4. The meaning: `cases` says which hands, and `plays` how they are set. `clauses`, `branches` and `sentences`
   join those into `statements`.
5. The context: `instructions` reads a rule under its `headings`. `remarks` takes the sentences that give no
   rule, and `doubts` those that were not understood.

`own_words` reads back what the writer wrote.
"""
