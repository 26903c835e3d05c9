"""Count what each single split of each hand wins and loses, for best play and for better rules."""
