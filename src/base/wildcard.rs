//! Names with wildcards, as settings and hosts write them.

/// `*` stands for any text and `?` for one character. Nothing else is special.
pub fn matches(pattern: &str, name: &str) -> bool {
    let (mut pattern, mut name) = (pattern.chars(), name.chars());
    // Where to go on from, should the last `*` have to take one more character.
    let mut retry = None;
    loop {
        let (symbol, unread) = (pattern.next(), name.clone());
        match (symbol, name.next()) {
            (None, None) => return true,
            (Some('*'), _) => {
                retry = Some((pattern.clone(), unread.clone()));
                name = unread;
            }
            (Some(symbol), Some(own)) if symbol == own || symbol == '?' => {}
            _ => {
                let Some((after_star, rest)) = &mut retry else { return false };
                if rest.next().is_none() {
                    return false;
                }
                (pattern, name) = (after_star.clone(), rest.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_star_takes_as_much_as_it_needs() {
        for (pattern, name, expected) in [
            ("a*", "a", true),
            ("*.sln", "x.sln.sln", true),
            ("*.sln", "x.slnx", false),
            ("a*b?d*", "abxbcd", true),
            ("a?", "a", false),
            ("", "a", false),
        ] {
            assert_eq!(super::matches(pattern, name), expected, "{pattern} on {name}");
        }
    }
}
