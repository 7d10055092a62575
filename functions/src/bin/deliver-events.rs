use minefield_functions::run_delivery;

fn main() -> Result<(), lambda_http::Error> {
    run_delivery()
}
