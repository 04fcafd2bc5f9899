#include "core/battle_cases.h"

// One general of 10,000 a side with equal stats, under the measured model: players see 477 at the middle
// roll.
static st_sanzhan_battle mirror(void) {
    st_sanzhan_battle battle = st_sanzhan_battle_make();
    battle.model = ST_MODEL_MEASURED;
    for (int i = 0; i < 2; i++) {
        battle.sides[i].generals[battle.sides[i].general_count++] = st_sanzhan_general_make();
    }
    battle.sides[0].generals[0].speed = 101;
    return battle;
}

static void play_sanzhan(Log *log, const st_sanzhan_battle *battle) {
    assert_true(st_sanzhan_battle_check(battle, NULL));
    log->count = 0;
    log->outcome = st_sanzhan_fight(battle, NULL, &(st_battle_observer){keep, log});
}

TEST(sanzhan_goes_by_speed_for_eight_rounds) {
    Log log;
    st_sanzhan_battle battle = mirror();
    play_sanzhan(&log, &battle);
    assert_int_equal(log.at[1].side, 0);
    assert_int_equal(log.at[1].amount, 477);
    assert_int_equal(log.outcome.steps, 8);
    assert_int_equal(log.outcome.winner, ST_NOBODY);
    assert_near(st_sanzhan_least_gap(&battle), 0, 0);
    battle.sides[1].generals[0].speed = 102;
    battle.rematches = 9;
    play_sanzhan(&log, &battle);
    assert_int_equal(log.at[1].side, 1);
    assert_int_equal(log.outcome.winner, 1);
}

TEST(spear_beats_cavalry_beats_shield_beats_bow) {
    const int32_t against_next[] = {477, 534, 477,
                                    420}; // ceil(ceil(529 * 1.12) * 0.9), and the same for 0.88
    Log log;
    st_sanzhan_battle battle = mirror();
    for (int i = 0; i < 16; i++) {
        battle.sides[0].arm = i / 4;
        battle.sides[1].arm = (i / 4 + i) % 4;
        play_sanzhan(&log, &battle);
        assert_int_equal(log.at[1].amount, against_next[i % 4]);
    }
}

TEST(a_gauntlet_gives_no_refill) {
    Log log;
    st_sanzhan_battle battle = mirror();
    battle.gauntlet = 3;
    battle.sides[1].generals[0].troops = 600;
    play_sanzhan(&log, &battle);
    // Each army of 600 lives to strike once with 123: ceil((3 + 13) * 0.9) = 15.
    assert_int_equal(log.outcome.beaten, 3);
    assert_int_equal(log.outcome.armies[0].troops, 10000 - 3 * 15);
    assert_int_equal(log.outcome.lost[1], 1800);
    assert_int_equal(st_square_law_beaten(&battle), 3);
}

static void audit_sanzhan(void *data, const st_battle_event *event, const st_working *workings,
                          size_t count) {
    Audit *audit = data;
    for (int i = 0; i < 2; i++) {
        const st_army *army = &event->after[i];
        const st_sanzhan_general *generals = st_sanzhan_side_in(audit->sanzhan, i, event->bout)->generals;
        assert_int_equal(army->troops + army->dead,
                         generals[0].troops + generals[1].troops + generals[2].troops);
        assert_int_equal(army->troops, army->led[0] + army->led[1] + army->led[2]);
    }
    if (event->officer != ST_NOBODY) {
        const st_army *before = audit->last.after;
        assert_true(before[0].led[0] > 0 && before[1].led[0] > 0 &&
                    before[event->side].led[event->officer] > 0);
        assert_true(before[1 - event->side].led[event->target] >= max_int(1, event->amount));
    }
    audit_workings(event, workings, count);
    audit->last = *event;
}

static void random_army(st_rng *rng, st_sanzhan_side *side) {
    randomize(rng, &st_sanzhan_side_fields, side);
    for (int i = between(rng, 1, ST_MAX_GENERALS); i > 0; i--) {
        st_sanzhan_general *general = sanzhan_add_general(side);
        randomize(rng, &st_sanzhan_general_fields, general);
        for (int k = between(rng, 0, ST_MAX_GENERAL_SKILLS); k > 0; k--) {
            randomize(rng, &st_sanzhan_skill_fields, sanzhan_add_skill(general));
        }
    }
}

TEST(sanzhan_troops_add_up_and_the_dead_rest) {
    st_rng rng = st_rng_make(3, 0);
    for (int i = 0; i < 300; i++) {
        st_sanzhan_battle battle = st_sanzhan_battle_make();
        randomize(&rng, &st_sanzhan_battle_fields, &battle);
        battle.side_count = between(&rng, 2, 4);
        for (int side = 0; side < battle.side_count; side++) {
            random_army(&rng, &battle.sides[side]);
        }
        assert_true(st_sanzhan_battle_check(&battle, NULL));
        const st_battle_outcome outcome = st_sanzhan_fight(
            &battle, &rng.dice, &(st_battle_observer){audit_sanzhan, &(Audit){.sanzhan = &battle}});
        assert_int_equal(dealt_by(&outcome, 1), outcome.armies[0].dead); // no overkill
        assert_int_equal(dealt_by(&outcome, 0), outcome.lost[1]);
        const st_square_law law = st_sanzhan_square_law(&battle, 0);
        assert_in_range(lround(st_square_law_troops(&law, 0, i)), 0, lround(law.troops[0]));
    }
}

TEST(by_the_square_law_five_against_three_leaves_four) {
    st_sanzhan_battle battle = mirror();
    battle.sides[1].generals[0].troops = 6000;
    st_square_law law = st_sanzhan_square_law(&battle, 0);
    assert_near(law.rate[1], 0.0477, 1e-12);
    assert_near(st_square_law_troops(&law, 0, 1000), 8000, 1e-6);
    assert_near(st_square_law_troops(&law, 1, 1000), 0, 1e-6);
    battle.gauntlet = 5;
    assert_int_equal(st_square_law_beaten(&battle), 2); // 100 - 36 - 36
    law.troops[1] = 10000;
    assert_near(st_square_law_troops(&law, 0, 10), 10000 * exp(-0.477), 1e-6);
}

TEST(an_impossible_sanzhan_side_names_its_field) {
    st_error error;
    st_sanzhan_battle battle = mirror();
    sanzhan_add_skill(&battle.sides[1].generals[0])->chance = NAN;
    assert_false(st_sanzhan_battle_check(&battle, &error));
    assert_contains(error.en, "sides[1].generals[0].skills[0].chance");
    battle.sides[0].generals[0].skill_count = 4;
    assert_false(st_sanzhan_battle_check(&battle, &error));
    assert_contains(error.zh, "sides[0].generals[0].skills：");
    battle.sides[0].general_count = 0;
    assert_false(st_sanzhan_battle_check(&battle, &error));
    assert_contains(error.en, "sides[0].generals:");
    battle.side_count = 1;
    assert_false(st_sanzhan_battle_check(&battle, NULL));
}

TEST(by_the_square_law_a_gauntlet_wears_the_survivors_down) {
    st_sanzhan_battle battle = mirror();
    battle.sides[1].generals[0].troops = 6000;
    battle.gauntlet = 5;
    const double first_end = log(2) / 0.0477; // atanh(3/5) is ln 2
    const double rounds[] = {first_end - 1e-9, first_end + 1e-9, 1000};
    double troops[3][2];
    st_square_law_course(&battle, rounds, 3, troops);
    assert_near(troops[0][1], 0, 1e-3);
    assert_near(troops[1][0], 8000, 1e-3);
    assert_near(troops[1][1], 6000, 1e-3);
    assert_near(troops[2][0], 0, 1e-3);
    assert_near(troops[2][1], 1000 * sqrt(8), 1e-3); // 36 - (100 - 36 - 36)
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sanzhan_goes_by_speed_for_eight_rounds),
        cmocka_unit_test(spear_beats_cavalry_beats_shield_beats_bow),
        cmocka_unit_test(a_gauntlet_gives_no_refill),
        cmocka_unit_test(sanzhan_troops_add_up_and_the_dead_rest),
        cmocka_unit_test(by_the_square_law_five_against_three_leaves_four),
        cmocka_unit_test(by_the_square_law_a_gauntlet_wears_the_survivors_down),
        cmocka_unit_test(an_impossible_sanzhan_side_names_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
