//! The names of punctuation marks, for a screen reader and for a player who types them.

/// Punctuation by name, since a screen reader may pass over it. Words are left alone.
pub fn spoken(text: &str) -> String {
    const NAMES: [(char, &str); 32] = [
        ('/', "slash"),
        ('\\', "backslash"),
        ('|', "bar"),
        ('-', "dash"),
        ('_', "underscore"),
        ('.', "dot"),
        (',', "comma"),
        ('#', "hash"),
        ('*', "star"),
        ('+', "plus"),
        ('=', "equals"),
        ('<', "less-than"),
        ('>', "greater-than"),
        ('^', "caret"),
        ('~', "tilde"),
        ('@', "at"),
        ('%', "percent"),
        ('&', "ampersand"),
        ('$', "dollar"),
        ('!', "exclamation"),
        ('?', "question"),
        (':', "colon"),
        (';', "semicolon"),
        ('\'', "apostrophe"),
        ('"', "quote"),
        ('`', "backtick"),
        ('(', "left-paren"),
        (')', "right-paren"),
        ('[', "left-bracket"),
        (']', "right-bracket"),
        ('{', "left-brace"),
        ('}', "right-brace"),
    ];
    let name = |c: char| NAMES.iter().find(|(symbol, _)| *symbol == c).map(|(_, name)| *name);
    let names: Option<Vec<_>> = text.chars().map(name).collect();
    names.map_or_else(|| text.to_owned(), |names| names.join(" "))
}
