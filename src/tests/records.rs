use proptest::prelude::*;
use strum::VariantArray;

use super::seeded;
use crate::records::{BadRecord, Format, Record, read};
use crate::rules::omok::{self, Rule};

const SAMPLES: [&[u8]; 3] = [
    b"(;GM[4]SZ[15]RU[Renju]PB[A\\]n]AB[aa:ab]AW[cc][dd]\n;B[hh](;W[ii])(;W[jj]))",
    b"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,12\r\nAnn\r\nBo\r\n-1\r\n2,Renju\r\n",
    &[3, 2, 0, 2, 0, 0, 2, 1],
];

fn read_whole(format: Format, bytes: &[u8]) -> Result<(), BadRecord> {
    match read(format, bytes)? {
        Record::Omok(record) => record.moves(omok::Settings { size: record.size, rule: Rule::Renju }).map(drop),
        Record::Minesweeper(_) => Ok(()),
    }
}

#[test]
fn the_samples_are_sound() {
    for (&format, sample) in Format::VARIANTS.iter().zip(SAMPLES) {
        assert_eq!(read_whole(format, sample), Ok(()), "{format}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_files_are_read_or_refused_in_one_line(
        sample in prop::sample::select(&SAMPLES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, prop::collection::vec(any::<u8>(), 0..3)), 1..6),
    ) {
        let mut bytes = sample.to_vec();
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        for &format in Format::VARIANTS {
            if let Err(message) = read_whole(format, &bytes).map_err(|fault| fault.to_string()) {
                prop_assert!(message.ends_with('.') && !message.contains(char::is_control), "{message:?}");
            }
        }
    }
}
