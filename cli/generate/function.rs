//! What is generated for each route's function.

use minefield_functions::routes::{self, Access, Needs};

use super::throttles::throttle_settings;
use super::yaml::{indented, nested};

const SOCKET_URL: &str = "wss://${Socket}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live";
const CONNECTIONS: &str = "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:\
                           ${Socket}/live/POST/@connections/*";

/// How a stack's functions are built.
#[derive(Clone, Copy)]
pub enum Binaries {
    /// As in Minefield's own repository. Each binary holds only its route's code.
    OneForEachRoute,
    /// As in a project. The binary `lambda` takes its route from its function's handler setting.
    OneForAll,
}

impl Binaries {
    /// The properties that say where the function with this name has its code.
    pub fn code(self, name: &str) -> String {
        match self {
            Self::OneForEachRoute => format!("CodeUri: ../target/lambda/{name}\n"),
            // Given a folder, sam would zip the same binary again for each function.
            Self::OneForAll => {
                format!("CodeUri: ../target/lambda/lambda/bootstrap.zip\nHandler: {name}\n")
            }
        }
    }
}

/// A function's entry in functions/Cargo.toml.
pub fn binary(name: &str) -> String {
    format!("[[bin]]\nname = \"{name}\"\ntest = false\n\n")
}

/// A route of either API.
pub struct Function {
    pub name: &'static str,
    /// What the gateway calls the route, such as `GET /ping` or `join`.
    pub key: String,
    pub needs: Needs,
}

pub fn http_functions() -> Vec<Function> {
    let functions = routes::ALL.iter().map(|route| Function {
        name: route.name,
        key: format!("{} {}", route.method, route.path),
        needs: route.needs,
    });
    functions.collect()
}

pub fn socket_functions() -> Vec<Function> {
    let functions = routes::SOCKET.iter().map(|route| Function {
        name: route.name,
        key: route.key.to_owned(),
        needs: route.needs,
    });
    functions.collect()
}

impl Function {
    pub fn main(&self, runner: &str) -> String {
        let route = self.name.replace('-', "_").to_uppercase();
        format!(
            "use minefield_functions::{{routes, {runner}}};\n\n\
             fn main() -> Result<(), lambda_http::Error> {{\n    {runner}(&routes::{route})\n}}\n"
        )
    }

    pub fn throttle(&self) -> String {
        let Some(throttle) = self.needs.throttle else { return String::new() };
        throttle_settings(&self.key, throttle)
    }

    pub fn socket_wiring(&self) -> String {
        format!("{}:\n  FunctionArn: !GetAtt {}.Arn\n", self.key, resource_name(self.name))
    }

    pub fn resource(&self, binaries: Binaries) -> String {
        let mut properties = binaries.code(self.name);
        if self.needs.solves {
            properties += "MemorySize: !Ref SolverMemory\n";
        }
        properties += &nested("Environment:", &nested("Variables:", &self.variables()));
        properties += &nested("Policies:", &self.policy());
        properties += &nested("Events:", &nested("Route:", &self.event()));
        let resource =
            format!("Type: AWS::Serverless::Function\n{}", nested("Properties:", &properties));
        nested(&format!("{}:", resource_name(self.name)), &resource) + "\n"
    }

    fn table_actions(&self) -> Vec<String> {
        let mut access = self.needs.all_access();
        access.retain(|access| !matches!(access, Access::Push | Access::SocketUrl));
        access.iter().map(|action| format!("dynamodb:{action:?}")).collect()
    }

    fn variables(&self) -> String {
        let mut variables = String::new();
        if self.table_actions().is_empty() {
            variables += "TABLE_NAME: \"\"\n";
        }
        if [Access::Push, Access::SocketUrl].iter().any(|kind| self.needs.access.contains(kind)) {
            variables += &format!("SOCKET_URL: !Sub {SOCKET_URL}\n");
        }
        variables
    }

    fn policy(&self) -> String {
        let allow = |actions: &str, resource: &str| {
            format!("- Effect: Allow\n  Action: [{actions}]\n  Resource: {resource}\n")
        };
        let mut statements = String::new();
        if !self.table_actions().is_empty() {
            statements += &allow(&self.table_actions().join(", "), "!GetAtt Table.Arn");
        }
        if self.needs.access.contains(&Access::Push) {
            statements += &allow("execute-api:ManageConnections", &format!("!Sub {CONNECTIONS}"));
        }
        nested("- Statement:", &indented(2, &statements))
    }

    /// The socket's routes have no event, since the socket itself names their functions.
    fn event(&self) -> String {
        let Some((method, path)) = self.key.split_once(' ') else { return String::new() };
        let properties = format!("ApiId: !Ref Api\nMethod: {method}\nPath: {path}\n");
        format!("Type: HttpApi\n{}", nested("Properties:", &properties))
    }
}

/// `create-game` is `CreateGame` in the template.
fn resource_name(route: &str) -> String {
    route.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
