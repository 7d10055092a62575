//! `minefield admin key`

use std::io::Write;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use minefield_functions::App;
use minefield_functions::admin::{self, ListedKey};

#[derive(Subcommand)]
pub enum Tool {
    /// Make a key, and print it, once
    Create {
        /// What the audit log will call it
        name: String,
        #[arg(long, ignore_case = true)]
        role: Role,
    },
    /// List each key's name, role and time of creation
    List,
    /// Make a key stop working, at once
    Revoke { name: String },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Role {
    /// Signs members in, reads events, and runs tournaments and matches
    #[value(alias = "organizer")]
    Organiser,
    /// Reads events and the status, and moderates
    Moderator,
    /// Does all of that, and changes the settings
    Owner,
}

impl Tool {
    /// `location` says where the table is.
    pub async fn run(&self, app: &App, location: &str, output: &mut impl Write) -> Result<()> {
        match self {
            Self::Create { name, role } => {
                let role = role.to_possible_value().unwrap_or_default();
                let key = admin::create_key(app, name, role.get_name()).await?;
                eprintln!("Created the {} key {name} in {location}.", role.get_name());
                eprintln!("Keep it now, since it cannot be shown again:");
                writeln!(output, "{key}")?;
            }
            Self::List => {
                let keys = admin::list_keys(app).await?;
                if keys.is_empty() {
                    eprintln!("There are no keys.");
                }
                for ListedKey { name, role, created_at } in keys {
                    writeln!(output, "{name}\t{role}\t{created_at}")?;
                }
            }
            Self::Revoke { name } => {
                admin::revoke_key(app, name).await?;
                writeln!(output, "Revoked the key {name}")?;
            }
        }
        Ok(())
    }
}
