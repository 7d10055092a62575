use super::cards::Bug::*;
use super::cards::{Cards, Setup, with_bug};
use crate::check::{self, Problem};

/// Each line has a bug, its problem, words that its report must have, and the most steps that it may take.
macro_rules! finds {
    ($($test:ident: $bug:ident, $problem:ident, $words:literal, $most_steps:literal;)*) => {$(
        #[test]
        fn $test() {
            let report = with_bug(Some($bug)).run().unwrap_err();
            println!("{report}");
            assert_eq!(report.problem, Problem::$problem);
            assert!(report.to_string().contains($words));
            let run = report.run.unwrap();
            assert!((0..=$most_steps).contains(&run.steps.len()));
            assert!(run.steps.len() <= 1 || run.steps.len() < run.steps_before_shrinking);
        }
    )*};
}

finds! {
    a_panic_in_play: PanicsOnThirdCard, Panic, "cards.rs", 3;
    a_panic_on_leaving: PanicsOnLeaving, Panic, "planted", 2;
    a_newcomer_without_a_hand: ForgetsNewcomers, Panic, "index out of bounds", 2;
    a_panic_in_one_seats_final_view: PanicsInFinalView, Panic, "planted", 8;
    a_panic_in_a_bot: PanicsInBot, Panic, "bot", 4;
    a_panic_at_the_most_seats: PanicsWithFour, Panic, "4 players", 0;
    no_deal_at_the_fewest_seats: NoDealForTwo, NeverStarts, "planted", 0;
    no_deal_in_the_queue: NoDealForThree, NeverStarts, "No round is dealt for 3 players. `deal` refuses with `planted`.", 0;
    a_missing_outcome: NoOutcome, Stuck, "not_in_hand", 8;
    a_missing_outcome_behind_events: TicksWithoutOutcome, Stuck, "not_in_hand", 8;
    a_turn_that_stays_with_a_leaver: WaitsForLeaver, Stuck, "No seat that is still playing", 3;
    a_bot_that_never_moves: BotPasses, Stuck, "its bot finds no legal input", 3;
    an_event_that_stays_due: EventStaysDue, EventLoop, "run_event", 2;
    a_skipped_field: SkipsField, Storage, "a field that serde does not write", 2;
    a_skipped_field_that_eq_ignores: SkipsFieldUnseenByEq, Storage, "streak", 3;
    a_state_that_does_not_load: LoadsNothing, Storage, "does not fit", 2;
    rules_that_use_a_static: UsesStatic, Nondeterministic, "`notes`", 2;
    a_growing_state: StateGrows, ItemTooLarge, "may take 32768", 3;
    a_growing_view: ViewGrows, ViewTooLarge, "`log`", 3;
    a_clash_in_the_view: ClashInView, Clash, "`round`", 2;
    a_clash_in_a_player: ClashInPlayer, Clash, "`wins`", 2;
    a_clash_in_the_totals: ClashInTotals, Clash, "`reason`", 8;
    totals_that_are_no_object: TotalsAreANumber, NoObject, "totals", 8;
    a_leak_in_a_view: LeakInView, Leak, "`hint` changes", 2;
    a_leak_to_watchers: LeakToWatcher, Leak, "view of a watcher", 2;
    a_leak_to_watchers_that_their_redraw_misses: LeakToWatcherAndLazyRedraw, Leak, "friend", 2;
    a_leak_in_a_refusal: LeakInRefusal, Leak, "held_by_another", 3;
    a_leak_in_the_next_event: LeakInNextEvent, Leak, "`next_event`", 2;
    a_leak_in_the_timeout: LeakInEndsAt, Leak, "`ends_at`", 2;
    a_leak_in_whose_turn_it_is: LeakInTurn, Leak, "`is_to_move`", 3;
    a_leak_in_a_players_fields: LeakInPlayer, Leak, "].best` changes", 2;
    a_bot_that_peeks: LeakToBot, Leak, "the bot in seat 1", 1;
}

#[test]
fn an_endless_round_is_printed_without_its_middle() {
    let report = with_bug(Some(NeverUsesUpCards)).max_moves(500).run().unwrap_err();
    assert_eq!(report.problem, Problem::Endless);
    assert!(report.to_string().lines().count() < 45, "{report}");
}

#[test]
fn a_redraw_that_changes_nothing() {
    let report = with_bug(Some(EmptyRedraw)).seeds(0..2).run().unwrap_err();
    assert_eq!((report.problem, report.run), (Problem::EmptyRedraw, None));
}

#[test]
fn no_seeds_are_no_pass() {
    let report = with_bug(None).seeds(0..0).run().unwrap_err();
    assert_eq!(report.problem, Problem::NoInputAccepted);
}

#[test]
fn set_ups_are_played_and_one_that_no_room_takes_is_reported() {
    let run = |cards| with_bug(Some(PanicsInLongGame)).setup(Setup { cards }).run();
    let long = run(9).unwrap_err();
    assert_eq!(long.problem, Problem::Panic);
    assert!(long.to_string().contains(r#"the set-up {"cards":9}"#), "{long}");
    let refused = run(0).unwrap_err();
    assert_eq!(refused.problem, Problem::NeverStarts);
    assert!(refused.detail.contains("no_cards"), "{refused}");
}

#[test]
fn the_limit_on_items_can_be_set() {
    let report = with_bug(None).max_item_bytes(100).run().unwrap_err();
    assert_eq!(report.problem, Problem::ItemTooLarge);
}

#[test]
fn a_reports_seed_alone_gives_the_same_report() {
    let first = with_bug(Some(LeakToBot)).run().unwrap_err();
    let seed = first.run.as_ref().unwrap().seed;
    assert!(seed > 0);
    assert_eq!(with_bug(Some(LeakToBot)).seeds(seed..seed + 1).run(), Err(first));
}

#[test]
#[should_panic(expected = "The game `cards` has a problem: a secret leaks.")]
fn the_one_line_fails_a_test_with_the_report() {
    drop(with_bug(Some(LeakInView)));
    check::game::<Cards>();
}
