"""The reader: it turns a manual's English into statements in the rule language. It decides no hand itself.

`paragraphs` undoes the layout of a page, `tokens` looks words up in `vocabulary.toml`, and `parsing` applies
`grammar.lark`. `cases` and `plays` give each parse a meaning for one kind of hand, `sentences` joins them,
and `manual` lends each sentence its headings. `own_words` reads back what the writer wrote.
"""
