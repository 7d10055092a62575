use super::*;

/// Players 1 to n, with times of 41 s and up.
async fn field(world: &World, count: u64) -> Vec<Player> {
    let mut players = Vec::new();
    for nth in 1..=count {
        let player = world.player(&format!("Player {nth}")).await;
        world.win_ranked(&player, 40 + nth).await;
        players.push(player);
    }
    players
}

#[tokio::test]
async fn pages_lead_on_and_a_player_finds_their_neighbours() {
    let world = still_world().await;
    let players = field(&world, 7).await;
    let pages = world.pages(&format!("{BOARD}?limit=3&period=day")).await;
    let ranks = |page: &Reply| {
        Value::from_iter(
            page.json["entries"].as_array().unwrap().iter().map(|entry| entry["rank"].clone()),
        )
    };
    assert_eq!(Value::from_iter(pages.iter().map(ranks)), json!([[1, 2, 3], [4, 5, 6], [7]]));
    assert_eq!(
        (pages[0].header("cache-control"), &pages[0].json["me"]),
        ("public, max-age=10", &Value::Null)
    );
    assert!(pages[0].header("vary").contains("Authorization"));

    for (nth, limit, around) in [
        (3, 3, json!([3, 4, 5])),
        (0, 3, json!([1, 2, 3])),
        (6, 4, json!([5, 6, 7])),
        (3, 1, json!([4])),
    ] {
        let page = players[nth].client.get(&format!("{BOARD}?around=me&limit={limit}")).await;
        assert_eq!((ranks(&page), &page.json["me"]["rank"]), (around, &json!(nth + 1)));
        assert_eq!((page.header("cache-control"), page.next().is_some()), ("no-store", nth < 6));
    }
    let newcomer =
        world.player("Eve").await.client.get(&format!("{BOARD}?around=me&limit=2")).await;
    assert_eq!((ranks(&newcomer), &newcomer.json["me"]), (json!([1, 2]), &Value::Null));

    players[0].client.send("PATCH", "/players/me", &[], r#"{"name": "<Ada>"}"#).await.expect(200);
    assert_eq!(entries(&world, &format!("{BOARD}?limit=1"), &["name"]).await, json!([["<Ada>"]]));
    let other_period = pages[0].next().unwrap().replace("period=day", "period=all");
    for (path, status, cause) in [
        (other_period, 400, "cursor must"),
        (format!("{BOARD}?limit=101"), 400, "limit must"),
        (format!("{BOARD}?period=year"), 400, "period must"),
        (format!("{BOARD}?around=you"), 400, "around must"),
        (format!("{BOARD}?around=me"), 401, "token"),
        ("/leaderboards/race?period=week".to_owned(), 400, "period must"),
        ("/leaderboards/chess".to_owned(), 404, "leaderboard"),
        ("/leaderboards/daily-2030-01-01".to_owned(), 404, "challenge"),
        ("/leaderboards/Expert_No_Guess".to_owned(), 200, "expert-no-guess"),
    ] {
        assert!(world.get(&path).await.expect(status).text.contains(cause), "{path}");
    }
}

#[tokio::test]
async fn a_later_page_has_the_ranks_of_the_moment() {
    let world = still_world().await;
    let players = field(&world, 5).await;
    let second_page = world.get(&format!("{BOARD}?limit=2")).await.next().unwrap();
    world.win_ranked(&players[4], 30).await;
    let shown = entries(&world, &second_page, &["rank", "name"]).await;
    assert_eq!(shown, json!([[4, "Player 3"], [5, "Player 4"]]));
}

#[tokio::test]
async fn a_rank_is_exact_in_the_first_1000() {
    let world = still_world().await;
    let ada = field(&world, 1).await.remove(0);
    let items = world.items().await;
    let row = items.iter().find(|item| item["pk"]["S"] == "board#intermediate#all").unwrap();
    let above = |nth| {
        let mut row = row.clone();
        row["sk"]["S"] = json!(format!("#{nth:013}"));
        row
    };
    for (rows, rank) in [(0..999, json!(1_000)), (999..1_000, json!(null))] {
        world.put_items(&Vec::from_iter(rows.map(above))).await;
        assert_eq!(ada.client.get(BOARD).await.json["me"]["rank"], rank);
    }
}

#[tokio::test]
async fn a_ban_hides_a_player_until_it_is_lifted_and_a_strike_is_for_good() {
    let world = still_world().await;
    let players = field(&world, 2).await;
    let replay =
        format!("/replays/{}", entries(&world, BOARD, &["replay"]).await[0][0].as_str().unwrap());
    let seen = async || {
        let me =
            players[1].client.get(&format!("{BOARD}?period=week")).await.json["me"]["rank"].take();
        let profile = world.get(&format!("/profiles/{}", players[0].id)).await.status;
        json!([
            entries(&world, BOARD, &["rank", "name"]).await,
            me,
            profile,
            world.get(&replay).await.status
        ])
    };
    admin::ban(&world.app, &players[0].id, None, None).await.unwrap();
    assert_eq!(seen().await, json!([[[1, "Player 2"]], 1, 404, 404]));
    admin::unban(&world.app, &players[0].id).await.unwrap();
    assert_eq!(seen().await, json!([[[1, "Player 1"], [2, "Player 2"]], 2, 200, 200]));

    assert!(admin::strike(&world.app, "intermediate-no-guess", &players[0].id).await.is_err());
    assert_eq!(admin::strike(&world.app, "intermediate", &players[0].id).await.unwrap().entries, 3);
    assert_eq!(seen().await, json!([[[1, "Player 2"]], 1, 200, 200]));
    assert_eq!(tally(&world, &players[0]).await, json!([1, 1, null]));
    assert_eq!(world.win_ranked(&players[0], 99).await.json["standing"]["rank"], 2);
}

/// The fixtures are items as they were once stored. Never regenerate one; add more beside it.
#[tokio::test]
async fn stored_results_open() {
    for name in ["results-1/two-players", "results-2/tournament"] {
        let world = still_world().await;
        let stored = fixture(name);
        world.put_items(stored["items"].as_array().unwrap()).await;
        world
            .clock
            .advance(Duration::from_millis(stored["time"].as_u64().unwrap() - 1_767_261_600_000));
        let client = world.with_token(stored["token"].as_str().unwrap());
        for (path, answer) in stored["answers"].as_object().unwrap() {
            assert_eq!(
                &cut_to_the_shape_of(&client.get(path).await.json, answer),
                answer,
                "{path}"
            );
        }
        // The check of an import opens every kind of item, also those that no answer shows.
        world.admin(&["import"], &world.admin(&["export"], "").await.unwrap()).await.unwrap();
    }
}
