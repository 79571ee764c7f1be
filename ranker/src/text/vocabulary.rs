//! The few words that the tokeniser knows by heart.

pub enum Spelling {
    /// Says nothing about the subject.
    Stop,
    /// Stands for other words, separated by spaces. It is not split at its capitals.
    Means { wholes: &'static str, parts: &'static str },
}

#[rustfmt::skip]
pub fn spelling(lower: &str) -> Option<Spelling> {
    let (wholes, parts) = match lower {
        "a" | "about" | "after" | "again" | "all" | "also" | "am" | "an" | "and" | "any" | "are"
        | "as" | "at" | "be" | "because" | "been" | "before" | "being" | "both" | "but" | "by"
        | "can" | "cannot" | "could" | "did" | "do" | "does" | "doing" | "dont" | "each" | "etc"
        | "for" | "from" | "had" | "has" | "have" | "having" | "he" | "her" | "here" | "him"
        | "his" | "how" | "i" | "if" | "in" | "into" | "is" | "it" | "its" | "just" | "let"
        | "lets" | "may" | "me" | "might" | "more" | "most" | "must" | "my" | "no" | "nor" | "not"
        | "now" | "of" | "ok" | "okay" | "on" | "only" | "or" | "other" | "our" | "please"
        | "she" | "should" | "so" | "some" | "such" | "than" | "that" | "the" | "their" | "them"
        | "then" | "there" | "these" | "they" | "this" | "those" | "to" | "too" | "us" | "very"
        | "via" | "was" | "we" | "were" | "what" | "when" | "where" | "which" | "while" | "who"
        | "why" | "will" | "with" | "would" | "you" | "your" => return Some(Spelling::Stop),

        // Abbreviations, and second spellings of one name.
        "a11y" => ("accessibility", ""),
        "config" | "configs" => ("configuration", ""),
        "db" | "dbs" => ("database", ""),
        "deps" => ("dependencies", ""),
        "docs" => ("documentation", ""),
        "env" => ("environment", ""),
        "gh" => ("github", ""),
        "gha" => ("github actions", ""),
        "golang" => ("go", ""),
        "i18n" => ("internationalization", ""),
        "infra" => ("infrastructure", ""),
        "js" => ("javascript", ""),
        "k8s" | "kube" => ("kubernetes", ""),
        "l10n" => ("localization", ""),
        "mongo" | "mongodb" => ("mongodb", ""),
        "o11y" => ("observability", ""),
        "otel" => ("opentelemetry", ""),
        "perf" => ("performance", ""),
        "pg" | "postgres" | "postgresql" | "psql" => ("postgres", ""),
        "pr" | "prs" => ("pull request", "pr"),
        "py" => ("python", ""),
        "rb" => ("ruby", ""),
        "repo" | "repos" => ("repository", ""),
        "rs" => ("rust", ""),
        "ts" => ("typescript", ""),
        "vuln" | "vulns" => ("vulnerability", ""),
        "yml" => ("yaml", ""),

        // Names with punctuation.
        ".net" | "dotnet" => ("dotnet", ""),
        "asp.net" | "aspnet" => ("aspnet", "dotnet"),
        "c#" | "cs" | "csharp" => ("csharp", ""),
        "c++" | "cpp" => ("cpp", ""),
        "f#" | "fsharp" => ("fsharp", ""),
        "next.js" | "nextjs" => ("nextjs", ""),
        "nest.js" | "nestjs" => ("nestjs", ""),
        "three.js" | "threejs" => ("threejs", ""),
        "node.js" | "nodejs" => ("nodejs", "node"),
        "react.js" | "reactjs" => ("react", ""),
        "vue.js" | "vuejs" => ("vue", ""),

        // Words and file names that imply another.
        "auth" => ("auth", "authentication"),
        "csproj" => ("csproj", "dotnet"),
        "dockerfile" | "dockerfiles" => ("dockerfile", "docker"),
        "docx" => ("docx", "word"),
        "gemfile" => ("gemfile", "ruby"),
        "ipynb" => ("ipynb", "jupyter notebook"),
        "jsx" | "tsx" => ("jsx", "react"),
        "kt" | "kts" => ("kotlin", ""),
        "kubectl" => ("kubectl", "kubernetes"),
        "ml" => ("ml", "machine learning"),
        "pptx" => ("pptx", "powerpoint"),
        "tf" | "tfstate" | "tfvars" => ("tf", "terraform"),
        "traceback" => ("traceback", "python"),
        "xlsx" | "xls" => ("xlsx", "excel"),

        // Names whose humps would mislead: JavaScript has nothing to do with Java.
        "devops" => ("devops", ""),
        "github" => ("github", ""),
        "gitlab" => ("gitlab", ""),
        "graphql" => ("graphql", ""),
        "ios" => ("ios", ""),
        "javascript" => ("javascript", ""),
        "linkedin" => ("linkedin", ""),
        "macos" => ("macos", ""),
        "powerpoint" => ("powerpoint", ""),
        "powershell" => ("powershell", ""),
        "saas" => ("saas", ""),
        "typescript" => ("typescript", ""),
        "wordpress" => ("wordpress", ""),
        "youtube" => ("youtube", ""),
        _ => return None,
    };
    Some(Spelling::Means { wholes, parts })
}

/// Words that the stemmer would merge with an unrelated one.
#[rustfmt::skip]
pub fn keeps_ending(lower: &str) -> bool {
    matches!(lower,
        "ios" | "rails" | "pandas" | "redis" | "windows" | "canvas" | "marketing" | "accounting"
        | "community" | "universe" | "university" | "organic" | "authorization" | "electron"
        | "position" | "positioning" | "notion" | "prettier" | "playwright" | "flutter"
    )
}
