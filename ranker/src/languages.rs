//! Programming languages, which tell sibling skills apart more surely than any other word.

/// A set of languages. Those that share their tools count as one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Languages(pub u16);

impl Languages {
    /// The language that a term names or implies, if any.
    pub fn of(term: &str) -> Self {
        let bit = match term {
            "python" | "pytest" | "django" | "fastapi" | "flask" => 0,
            "javascript" | "typescript" | "nodej" | "react" | "vue" | "nextj" | "jest"
            | "vitest" => 1,
            "go" | "goroutin" => 2,
            "rust" | "cargo" => 3,
            "java" | "kotlin" | "junit" => 4,
            "csharp" | "dotnet" | "fsharp" => 5,
            "rubi" | "rails" | "rspec" => 6,
            "php" | "laravel" => 7,
            "swift" | "swiftui" => 8,
            "cpp" => 9,
            "dart" | "flutter" => 10,
            "elixir" => 11,
            "scala" => 12,
            "perl" => 13,
            _ => return Self(0),
        };
        Self(1 << bit)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Both name a language, and not the same one.
    pub fn excludes(self, other: Self) -> bool {
        !self.is_empty() && !other.is_empty() && !self.overlaps(other)
    }
}

impl std::ops::BitOrAssign for Languages {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
