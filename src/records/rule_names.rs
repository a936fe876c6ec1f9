//! The names that files give to the rules.

use crate::rules::omok::Rule;

/// What a file says of its rule.
#[derive(Clone, Debug, Default)]
pub enum NamedRule {
    #[default]
    Absent,
    Certain(Rule),
    /// It applies only if the moves can be played under it.
    Likely(Rule),
    Unknown {
        name: String,
        nearest: Rule,
    },
}

/// Words that settle it where a rule is expected. In each table the first rule to fit wins.
const PLAIN_NAMES: [(Rule, &str); 4] = [
    (Rule::Renju, "renju"),
    (Rule::Korean, "korean"),
    (Rule::Freestyle, "free fastgame"),
    (Rule::Standard, "standard"),
];

/// Names in other languages, and renju's opening rules, which mean the same wherever they stand.
const OTHER_NAMES: [(Rule, &str); 5] = [
    (Rule::Freestyle, "无禁 無禁 禁手なし 禁手無し 禁じ手なし 禁じ手無し"),
    (
        Rule::Renju,
        "renju rif soosyrv soosorv soosõrv taraguchi yamaguchi sakata tarannikov \
        렌주 렌쥬 소시로프 타라구치 야마구치 타라니코프 \
        连珠 連珠 聯珠 有禁 索索夫 塔拉 山口规则 山口規則 五手两打 五手二打 \
        れんじゅ レンジュ 禁手あり 禁じ手あり 山口ルール タラグチ ソーソロフ",
    ),
    (Rule::Korean, "오목룰 한국룰 한국식 일반룰 韩式 韓式 韓国ルール 韩国规则 韓國規則"),
    (Rule::Freestyle, "freestyle 자유룰 프리룰 프리스타일 自由规则 自由規則 自由ルール フリースタイル"),
    (Rule::Standard, "standard 고모쿠룰 표준룰 스탠다드 标准规则 標準規則 標準ルール スタンダード"),
];

/// Words that name a rule only where one is expected. In a title they may be a place or a player.
const SHORT_NAMES: [(Rule, &str); 4] = [
    (Rule::Renju, "山口 坂田 阪田 사카타 연주 禁手"),
    (Rule::Korean, "한국 韩国 韓国 韓國"),
    (Rule::Freestyle, "자유 프리 自由 フリー"),
    (Rule::Standard, "고모쿠 표준 标准 標準"),
];

impl NamedRule {
    /// Reads a field that is for the rule: `Freestyle15_2`, `Renju (RIF)`, or Gomocup's number.
    pub fn of_field(field: &str) -> Self {
        let unknown = |nearest| Self::Unknown { name: field.into(), nearest };
        if let Ok(bits) = field.parse::<u32>() {
            const KNOWN_BITS: u32 = 0b101;
            let nearest = Rule::from_gomocup(bits & KNOWN_BITS).unwrap_or_default();
            return Rule::from_gomocup(bits).map_or_else(|| unknown(nearest), Self::Certain);
        }
        let text = field.to_lowercase().replace(' ', "");
        let has = |name: &str| text.contains(name);
        match (find(&PLAIN_NAMES, has), find(&OTHER_NAMES, has).or(find(&SHORT_NAMES, has))) {
            // As in `Free opening, RIF`.
            (Some(plain), Some(Rule::Renju)) if plain != Rule::Renju => Self::Likely(Rule::Renju),
            (Some(plain), _) => Self::Certain(plain),
            (None, Some(rule)) => Self::Likely(rule),
            (None, None) if field.is_empty() => Self::Absent,
            (None, None) => unknown(Rule::default()),
        }
    }

    /// Looks in a game's title, where `Griffin` is not `RIF`.
    pub fn in_title(title: &str) -> Option<Self> {
        let title = title.to_lowercase();
        let has_word =
            |word: &str| title.split(|letter: char| !letter.is_ascii_alphabetic()).any(|found| found == word);
        let unspaced = title.replace(' ', "");
        let rule = find(&OTHER_NAMES, |name| if name.is_ascii() { has_word(name) } else { unspaced.contains(name) });
        rule.or(unspaced.contains("koreanrule").then_some(Rule::Korean)).map(Self::Likely)
    }
}

pub fn title_of(rule: Rule) -> String {
    let name = rule.to_string();
    name[..1].to_uppercase() + &name[1..]
}

fn find(table: &[(Rule, &str)], is_there: impl Fn(&str) -> bool) -> Option<Rule> {
    table.iter().find(|(_, names)| names.split(' ').any(&is_there)).map(|&(rule, _)| rule)
}
